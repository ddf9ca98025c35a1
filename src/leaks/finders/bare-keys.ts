// Private keys without armour: bare DER, and the private part of a JSON Web Key or of .NET's XML.
import type { Assignment } from "../assignments/syntax.ts";
import type { Hit } from "../hit.ts";
import { before, matchAt, type Passage } from "../passage.ts";
import { KEY_PATTERNS, keyHit } from "./key-verdict.ts";

/** How PKCS 1, PKCS 8, SEC 1 and OpenSSH keys begin in base64. Certificates and public keys have no version 0 there. */
const BARE_KEY =
  /(?:MII[\w+/]{2}[AQgw]IBA[AD]|MI[GH][\w+/]AgE[AB]|M[CE][4Yc]CAQAw|MH[cQ]CAQEE|b3BlbnNzaC1rZXktdjE)[\w+/]{50,}(?:(?:\\n|\r?\n[ \t]{0,40})[\w+/]{16,}){0,200}={0,2}/y;

const [CAPITAL_M, SMALL_B] = [77, 98];

export function matchBareKey(passage: Passage, start: number): Hit | undefined {
  const { bytes, text } = passage;
  if (bytes[start] !== CAPITAL_M && bytes[start] !== SMALL_B) return undefined;
  const key = matchAt(BARE_KEY, text, start)?.[0];
  if (key === undefined || before(text, start, 100).includes("PRIVATE KEY")) return undefined;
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
