// Passwords that a command, a statement or a call gives away by their position.

import type { Hit } from "../hit.ts";
import { matchAt, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { strengthOf } from "../values/strength.ts";
import { verdictByPlace } from "../values/verdict.ts";

interface Phrase {
  pattern: string;
  /** The clue of clues.ts at which `shape` is tried. */
  clues: string;
  /** Sticky. It ends with the password, which is its last group. */
  shape: RegExp;
}

const COMMAND = "Password on a command line";
const CALL = "Password in a call";
export const BASIC_HEADER = "HTTP Basic credentials";

export const PHRASES: readonly Phrase[] = [
  {
    pattern: COMMAND,
    clues: "-u --u",
    shape: /(?<=\b(?:curl|http|wget)\b[^|;]{0,250}\s)(?:-u ?|--user[ =])["']?[^\s:"']{0,80}:([^\s"']{4,200})/y,
  },
  { pattern: COMMAND, clues: "-u", shape: /(?<=\bcurl\b[^|;]{0,250}\s)-u ?["']?([\w-]{20,200})(?=:[\s"'])/y },
  {
    pattern: COMMAND,
    clues: "-p",
    shape: /(?<=\b(?:mysql\w{0,6}|mariadb|7za?)\b[^|;\n]{0,200} )-p["']?([^\s"']{4,200})/y,
  },
  {
    pattern: COMMAND,
    clues: "-p",
    shape:
      /(?<=\b(?:sshpass|login|mongo\w{0,7}|sqlcmd|bcp|ipmitool)(?: [^|;&\n]{0,200})? )-[pP] ?["']?([^\s"']{4,200})/y,
  },
  { pattern: COMMAND, clues: "-a", shape: /(?<=\bredis-cli\b[^|;\n]{0,200} )-a ["']?([^\s"']{4,200})/y },
  { pattern: COMMAND, clues: "-w", shape: /(?<=\bldap\w{3,6}\b[^|;\n]{0,200} )-w ["']?([^\s"']{4,200})/y },
  { pattern: COMMAND, clues: "pass", shape: /(?<=-)pass(?:in|out)? pass:([^\s"']{4,200})/y },
  { pattern: COMMAND, clues: "secur", shape: /(?<=ConvertTo-)SecureString (?:-\w{1,12} ){0,3}["']([^\s"']{4,200})/iy },
  {
    pattern: "Password in an SQL statement",
    clues: "fied",
    shape: /fied (?:with \w{1,30} )?by ["']([^\s"']{4,200})/iy,
  },
  {
    pattern: CALL,
    clues: "auth cred login",
    shape:
      /\w{0,14} ?[=:]? ?[([] ?["'][^\s"']{1,80}["'], ?["']([^\s"']{4,200})(?=["'](?:\.to\w+\(\)|, ?"\w+")? ?[)\]])/iy,
  },
  {
    pattern: CALL,
    clues: "conne",
    shape: /connect(?:ion)?\([^,()\n]{1,200}, ?["'][\w.@-]{1,80}["'], ?["']([^\s"']{4,200})/iy,
  },
];

export function matchPhrases(passage: Passage, clue: string, at: number, hits: Hit[]): void {
  for (const { pattern, clues, shape } of PHRASES) {
    const match = clues.includes(clue) ? matchAt(shape, passage.text, at) : null;
    const password = match?.[1];
    if (match === null || password === undefined) continue;
    const end = at + match[0].length;
    const span = { start: end - password.length, end };
    const verdict = verdictByPlace(passage, span, strengthOf(password, passage.place));
    if (verdict) hits.push({ ...span, pattern, verdict, basis: "context" });
  }
}

/** A user and a password in base64, after "Basic" or in the `auth` field of Docker's and npm's settings. */
const BASIC = /(?<=(?:\b[Bb]asic |(?:\b|_)auth\\?["']? ?[:=] ?\\?["']?))[A-Za-z\d+/]{11,512}={0,2}/y;

export function matchBasicCredentials(passage: Passage, start: number): Hit | undefined {
  const encoded = matchAt(BASIC, passage.text, start)?.[0];
  const [, user, password] = /^([^:]*):(.*)$/.exec(base64Text(encoded ?? "")?.trim() ?? "") ?? [];
  if (encoded === undefined || user === undefined) return undefined;
  const span = { start, end: start + encoded.length };
  // An API key is sent as the user, with no password.
  const strength = password === user ? "sample" : strengthOf(password || user, passage.place);
  const verdict = verdictByPlace(passage, span, strength === "word" ? "chosen" : strength) ?? "info";
  return { ...span, pattern: BASIC_HEADER, verdict, basis: "shape" };
}
