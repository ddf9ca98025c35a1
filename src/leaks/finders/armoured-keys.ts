// Private keys with a header: PEM, OpenSSH, OpenPGP and PuTTY.
import type { Candidate, Rating } from "../candidate.ts";
import { before, matchAt, type Passage, type Span } from "../passage.ts";
import { looksRandom } from "../values/randomness.ts";
import { isSample } from "../values/samples.ts";
import { isFixture, KEY_PATTERNS, keyCandidate } from "./key-rating.ts";

/** How far before the sought text a key that reaches into it may begin. */
export const LONGEST_KEY = 8192;

const LABEL = "PRIVATE KEY";
const HEADER = /(?<=(-{3,5} ?BEGIN [A-Z\d ]{0,24}PRIVATE ))KEY(?: BLOCK)? ?-{3,5}/y;
const BODY_LINE = /(?:\\[nr])?([A-Za-z\d+/]{16,}={0,2})/g;
/** Room for quotes, indentation and operators between the lines of a body, and for header fields before it. */
const [LONGEST_GAP, LONGEST_PREAMBLE] = [100, 200];

/** `at` is where "KEY" stands. */
export function matchArmouredKey(passage: Passage, at: number): Candidate | undefined {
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
    rating: isCut ? "info" : ratingOn(passage, span, body.digits),
    basis: "shape",
  };
}

/** `at` is where "-Lines" stands. */
export function matchPuttyKey(passage: Passage, at: number): Candidate | undefined {
  if (!passage.text.endsWith("Private", at)) return undefined;
  const start = at + "-Lines: ".length;
  const [lines = ""] = passage.text.slice(start, start + LONGEST_KEY).split("Private-", 1);
  const body = readBody(lines);
  return body.digits.length < 40
    ? undefined
    : keyCandidate(passage, { start, end: start + body.length }, KEY_PATTERNS.putty);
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

function ratingOn(passage: Passage, span: Span, digits: string): Rating {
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
