// What the finders of private keys share: their names, and when a key is only a fixture.
import type { Candidate } from "../candidate.ts";
import { type Passage, type Span, surroundings } from "../passage.ts";
import { expectsThrowawayKeys } from "../place.ts";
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

/** Only Google issues the key of a service account, so that one is never a fixture. */
export function isFixture(passage: Passage, span: Span): boolean {
  return expectsThrowawayKeys(passage.place) && !surroundings(passage, span).includes("gserviceaccount.com");
}

/** For a key whose structure cannot be checked. */
export function keyCandidate(passage: Passage, span: Span, pattern: string): Candidate {
  const isDoubtful = isFixture(passage, span) || isSample(passage.text.slice(span.start, span.end), passage.place);
  return { ...span, pattern, rating: isDoubtful ? "info" : "high", basis: "shape" };
}
