// Private keys: armoured, bare, or in the containers of PuTTY, JOSE and .NET.
import type { Assignment } from "../assignments/syntax.ts";
import type { Hit, Verdict } from "../hit.ts";
import { before, matchAt, type Passage, type Span, surroundings } from "../passage.ts";
import { looksRandom } from "../values/randomness.ts";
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

/** How far before the sought text a key that reaches into it may begin. */
export const LONGEST_KEY = 8192;

const LABEL = "PRIVATE KEY";
const HEADER = /(?<=(-{3,5} ?BEGIN [A-Z\d ]{0,24}PRIVATE ))KEY(?: BLOCK)? ?-{3,5}/y;
const BODY_LINE = /(?:\\[nr])?([A-Za-z\d+/]{16,}={0,2})/g;
/** Room for quotes, indentation and operators between the lines of a body, and for header fields before it. */
const [LONGEST_GAP, LONGEST_PREAMBLE] = [100, 200];

/** `at` is where "KEY" stands. */
export function matchArmouredKey(passage: Passage, at: number): Hit | undefined {
  const { text } = passage;
  const header = text.endsWith("PRIVATE ", at) ? matchAt(HEADER, text, at) : null;
  if (header === null) return undefined;
  const bodyStart = at + header[0].length;
  const footer = text.indexOf(LABEL, bodyStart);
  const body = readBody(text.slice(bodyStart, footer === -1 ? undefined : footer));
  if (body.digits.length < 40 || !looksRandom(body.digits)) return undefined;

  const span = { start: at - (header[1]?.length ?? 0), end: bodyStart + body.length };
  const isServiceAccount = /["']private_key\\?["']\s*:\s*\\?["']$/.test(before(text, span.start, 40));
  const isCut = /\.{3}|\xe2\x80\xa6/.test(text.slice(bodyStart, span.end + 8));
  const kind = isServiceAccount ? "serviceAccount" : header[0].includes("BLOCK") ? "pgp" : "pem";
  return {
    ...span,
    pattern: KEY_PATTERNS[kind],
    verdict: isCut ? "info" : verdictOn(passage, span, body.digits),
    basis: "shape",
  };
}

/** The base64 at the start of `text`, whatever quoting or escaping separates its lines. */
function readBody(text: string): { digits: string; length: number } {
  const lines: string[] = [];
  let length = 0;
  for (;;) {
    const line = matchAt(BODY_LINE, text, length);
    if (line === null || line.index - length > (lines.length < 2 ? LONGEST_PREAMBLE : LONGEST_GAP)) break;
    lines.push(line[1] ?? "");
    length = line.index + line[0].length;
  }
  // The last lines may be short, and the footer follows them.
  const ending = matchAt(/[^-]{0,200}-{3,5} ?END [A-Z\d ]{0,24}$/y, text, length)?.[0] ?? "";
  return { digits: lines.join(""), length: length + ending.length };
}

function verdictOn(passage: Passage, span: Span, digits: string): Verdict {
  if (isFixture(passage, span)) return "info";
  if (isWellFormed(Buffer.from(digits, "base64"))) return "critical";
  return passage.place.purpose !== "live" || (digits.length < 200 && isSample(digits, passage.place)) ? "info" : "high";
}

/** OpenSSH's magic, or a DER sequence as long as it says, give or take a short last line. */
function isWellFormed(key: Buffer): boolean {
  if (key.toString("latin1", 0, 14) === "openssh-key-v1") return true;
  const lengthBytes = Math.max((key[1] ?? 0) - 0x80, 0);
  if (key[0] !== 0x30 || lengthBytes > 2) return false;
  const declared = 2 + lengthBytes + key.readUIntBE(lengthBytes === 0 ? 1 : 2, lengthBytes || 1);
  return Math.abs(declared - key.length) <= 12;
}

const FIXTURE_PATH = /data|fixture|resource|support|example|sample|dummy|cert|ssl|tls|(?:^|\/)_?test[^/]*$/i;
const WORKING_KEY_PATH = /(?:^|\/)(?:keys|secrets|\.ssh)\/|deploy|prod|live|staging/i;

/** Tests and manuals ship throwaway keys, but people keep working ones there too. The path decides: see adr/0011. */
function isFixture(passage: Passage, span: Span): boolean {
  const { purpose, isSource, path } = passage.place;
  if (purpose === "live" || surroundings(passage, span).includes("gserviceaccount.com")) return false;
  if (purpose === "notes") return isSource;
  return isSource || FIXTURE_PATH.test(path) || !WORKING_KEY_PATH.test(path);
}

/** How PKCS 1, PKCS 8, SEC 1 and OpenSSH keys begin in base64. Certificates and public keys have no version 0 there. */
const BARE_KEY =
  /(?:MII[\w+/]{2}[AQgw]IBA[AD]|MI[GH][\w+/]AgE[AB]|M[CE][4Yc]CAQAw|MH[cQ]CAQEE|b3BlbnNzaC1rZXktdjE)[\w+/]{50,}(?:(?:\\n|\r?\n[ \t]{0,40})[\w+/]{16,}){0,200}={0,2}/y;

const [CAPITAL_M, SMALL_B] = [77, 98];

/** A key with its armour taken off. */
export function matchBareKey(passage: Passage, start: number): Hit | undefined {
  const { bytes, text } = passage;
  if (bytes[start] !== CAPITAL_M && bytes[start] !== SMALL_B) return undefined;
  const key = matchAt(BARE_KEY, text, start)?.[0];
  if (key === undefined || before(text, start, LONGEST_GAP).includes(LABEL)) return undefined;
  return keyHit(passage, { start, end: start + key.length }, KEY_PATTERNS.bare);
}

/** The field that holds the private part of a container, and a sign of the container. */
const CONTAINERS = [
  { pattern: KEY_PATTERNS.jwk, field: /^[dk]$/, sign: "kty" },
  { pattern: KEY_PATTERNS.xml, field: /^D$/, sign: "<Modulus>" },
];

export function matchKeyField(passage: Passage, { name, value, start, end }: Assignment): Hit | undefined {
  const container = name.length === 1 ? CONTAINERS.find(({ field }) => field.test(name)) : undefined;
  if (container === undefined || !/^[\w+/=-]{22,}$/.test(value)) return undefined;
  const isInside = passage.text.slice(Math.max(0, start - 2048), end + 2048).includes(container.sign);
  return isInside ? keyHit(passage, { start, end }, container.pattern) : undefined;
}

/** `at` is where "-Lines" stands. */
export function matchPuttyKey(passage: Passage, at: number): Hit | undefined {
  if (!passage.text.endsWith("Private", at)) return undefined;
  const start = at + "-Lines: ".length;
  const [lines = ""] = passage.text.slice(start, start + LONGEST_KEY).split("Private-", 1);
  const body = readBody(lines);
  return body.digits.length < 40 ? undefined : keyHit(passage, { start, end: start + body.length }, KEY_PATTERNS.putty);
}

function keyHit(passage: Passage, span: Span, pattern: string): Hit {
  const isDoubtful = isFixture(passage, span) || isSample(passage.text.slice(span.start, span.end), passage.place);
  return { ...span, pattern, verdict: isDoubtful ? "info" : "high", basis: "shape" };
}
