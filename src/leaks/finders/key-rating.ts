// What the finders of private keys share: their names, and when a key is only a fixture.
import type { Candidate } from "../candidate.ts";
import { type Passage, type Span, surroundings } from "../passage.ts";
import { isSample } from "../values/samples.ts";

export const KEY_PATTERNS = {
  pem: "PEM private key",
  pgp: "OpenPGP private key",
  serviceAccount: "Google service account key",
  bare: "Bare DER private key",
  putty: "PuTTY private key",
  jwk: "Private JSON Web Key",
  xml: "XML private key",
} as const;

const FIXTURE_PATH = /data|fixture|resource|support|example|sample|dummy|cert|ssl|tls|localhost|(?:^|\/)_?test[^/]*$/i;
const WORKING_KEY_PATH = /(?:^|\/)(?:keys|secrets|\.ssh)\/|deploy|prod|live|staging/i;

/** Tests and manuals ship throwaway keys, but people keep working ones there too. The path decides: see adr/0011. */
export function isFixture(passage: Passage, span: Span): boolean {
  const { purpose, isSource, path } = passage.place;
  if (purpose === "live" || surroundings(passage, span).includes("gserviceaccount.com")) return false;
  if (purpose === "notes") return isSource;
  return isSource || FIXTURE_PATH.test(path) || !WORKING_KEY_PATH.test(path);
}

/** For a key whose structure cannot be checked. */
export function keyCandidate(passage: Passage, span: Span, pattern: string): Candidate {
  const isDoubtful = isFixture(passage, span) || isSample(passage.text.slice(span.start, span.end), passage.place);
  return { ...span, pattern, rating: isDoubtful ? "info" : "high", basis: "shape" };
}
