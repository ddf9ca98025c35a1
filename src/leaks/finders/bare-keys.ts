// Private keys without armour: bare DER, and the private part of a JSON Web Key or of .NET's XML.

import type { Candidate } from "../candidate.ts";
import { before, matchAt, type Passage } from "../passage.ts";
import type { Assignment } from "../structure/assignments.ts";
import { KEY_PATTERNS, keyCandidate } from "./key-rating.ts";

/** How PKCS 1, PKCS 8, SEC 1 and OpenSSH keys begin in base64. Certificates and public keys have no version 0 there. */
const BARE_KEY =
  /(?:MII[\w+/]{2}[AQgw]IBA[AD]|MI[GH][\w+/]AgE[AB]|M[CE][4Yc]CAQAw|MH[cQ]CAQEE|b3BlbnNzaC1rZXktdjE)[\w+/]{50,}(?:(?:\\n|\r?\n[ \t]{0,40})[\w+/]{16,}){0,200}={0,2}/y;

const [CAPITAL_M, SMALL_B] = [77, 98];

export function matchBareKey(passage: Passage, start: number): Candidate | undefined {
  const { bytes, text } = passage;
  if (bytes[start] !== CAPITAL_M && bytes[start] !== SMALL_B) return undefined;
  const key = matchAt(BARE_KEY, text, start)?.[0];
  if (key === undefined || before(text, start, 100).includes("PRIVATE KEY")) return undefined;
  return keyCandidate(passage, { start, end: start + key.length }, KEY_PATTERNS.bare);
}

/** A sign of each container, its private field, and the factors of an RSA key, which give the key away as well. */
const CONTAINERS = [
  {
    pattern: KEY_PATTERNS.jwk,
    sign: /\bkty\\?["']?\s*(?:=>|[:=])\s*\\?["']?(?:RSA|EC|OKP|oct)/,
    key: ["d", "k"],
    factors: ["p", "q", "dp", "dq", "qi"],
  },
  { pattern: KEY_PATTERNS.xml, sign: /<Modulus>/, key: ["D"], factors: ["P", "Q", "DP", "DQ", "InverseQ"] },
];

export function matchKeyField(passage: Passage, { name, value, start, end }: Assignment): Candidate | undefined {
  const container = CONTAINERS.find(({ key, factors }) => key.includes(name) || factors.includes(name));
  if (container === undefined || !/^[\w+/=-]{22,}$/.test(value)) return undefined;
  if (!container.sign.test(recordAround(passage.text, start, end))) return undefined;
  const candidate = keyCandidate(passage, { start, end }, container.pattern);
  // The factors are masked, but one key blocks once.
  return container.key.includes(name) ? candidate : { ...candidate, rating: "info" };
}

/** The text up to the nearest brace on either side. */
function recordAround(text: string, start: number, end: number): string {
  const head = before(text, start, 4096);
  return head.slice(head.lastIndexOf("{") + 1) + text.slice(end, end + 4096).split("}", 1)[0];
}
