// Passwords that a command, a statement or a call gives away by their position.
import type { Hit } from "../hit.ts";
import { matchAt, type Passage } from "../passage.ts";
import { judgePassword } from "../values/verdict.ts";

interface Phrase {
  pattern: string;
  /** Lower-case text at which `shape` is tried. */
  clues: readonly string[];
  /** Sticky. It ends with the password, which is its one group. */
  shape: RegExp;
}

const phrase =
  (pattern: string) =>
  (clues: string[], shape: RegExp): Phrase => ({ pattern, clues, shape });
const command = phrase("Password on a command line");
const statement = phrase("Password in an SQL statement");
const device = phrase("Password of a network device");
const call = phrase("Password or key in a call");

export const PHRASES: readonly Phrase[] = [
  // curl -u name:password, and curl -u key:
  command(
    [" -u", "--user"],
    /(?: -u ?|--user[ =])(?<=\b(?:curl|wget)\b[^|;]{1,250})["']?[^\s:"']{0,80}:([^\s"']{4,200})/y,
  ),
  command([" -u"], /(?<=\bcurl\b[^|;]{0,250}) -u ?["']?([\w-]{20,200})(?=:[\s"'])/y),
  // mysql -ppassword
  command([" -p"], /(?<=\b(?:mysql\w{0,6}|mariadb|7za?)\b[^|;\n]{0,200}) -p["']?([^\s"']{4,200})/y),
  // docker login -p password
  command(
    [" -p"],
    /(?<=\b(?:sshpass|login|mongo(?:sh|dump|restore)?|sqlcmd|bcp|ipmitool)(?: [^|;&\n]{0,200})?) -[pP] ?["']?([^\s"']{4,200})/y,
  ),
  command([" -a"], /(?<=\bredis-cli\b[^|;\n]{0,200}) -a ["']?([^\s"']{4,200})/y),
  command([" -w"], /(?<=\bldap\w{3,6}\b[^|;\n]{0,200}) -w ["']?([^\s"']{4,200})/y),
  // openssl -passin pass:password
  command(["pass"], /(?<=-)pass(?:in|out)? pass:([^\s"']{4,200})/y),
  command(["o-secure"], /o-SecureString (?:-\w{1,12} ){0,3}["']([^\s"']{4,200})/iy),
  statement(["fied "], /(?<=identi)fied (?:with \w{1,30} )?by ["']([^\s"']{4,200})/iy),
  // username admin password 0 …, and snmp-server community …
  device(["pass", "ecret"], /(?:password|ecret) [07] (\S{4,200})(?<=\b(?:username|enable) [^\n]{1,250})/y),
  device(["munity "], /(?<=snmp-server com)munity (\S{4,200})/y),
  // createHmac("sha256", "…"), and jwt.sign(claims, "…")
  call(["hmac"], /hmac(?:\d{3}|\.new)?\((?:["']sha\d{1,3}["'], ?)?b?["']([^\s"']{8,200})/iy),
  call(["jwt."], /jwt\.(?:sign|verify|encode|decode)\((?:\{[^{}]{0,200}\}|[\w.]{1,60}), ?["']([^\s"']{8,200})/iy),
  // NetworkCredential("name", "password"), and auth=("name", "password")
  call(
    ["auth", "dential", "login("],
    /\w{4,20} ?[=:]? ?[([] ?["'][^\s"']{1,80}["'], ?["']([^\s"']{4,200})(?=["'](?:\.to\w+\(\)|, ?"\w+")? ?[)\]])/iy,
  ),
  // getConnection(url, "name", "password")
  call(["nnect"], /nnect(?:ion)?\([^,()\n]{1,200}, ?["'][\w.@-]{1,80}["'], ?["']([^\s"']{4,200})/iy),
];

export function matchPhrase(passage: Passage, { pattern, shape }: Phrase, at: number): Hit | undefined {
  const match = matchAt(shape, passage.text, at);
  if (match?.[1] === undefined) return undefined;
  const end = at + match[0].length;
  return judgePassword(passage, { start: end - match[1].length, end }, pattern);
}
