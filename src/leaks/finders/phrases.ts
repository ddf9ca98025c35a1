// Passwords that a command, a statement or a call gives away by their position.
import type { Candidate } from "../candidate.ts";
import { before, matchAt, type Passage } from "../passage.ts";
import { judgePassword } from "../values/rating.ts";
import { URL_PASSWORD } from "./urls.ts";

interface Phrase {
  pattern: string;
  /** Lower-case text at which `shape` is tried. */
  clues: readonly string[];
  /** Sticky. It ends with the password, which is its one group. */
  shape: RegExp;
  /** What must stand shortly before it. */
  after?: RegExp;
}

const phrase =
  (pattern: string) =>
  (clues: string[], shape: RegExp, after?: RegExp): Phrase => ({ pattern, clues, shape, after });
const command = phrase("Password on a command line");
const statement = phrase("Password in an SQL statement");
const device = phrase("Password of a network device");
const dataSource = phrase(URL_PASSWORD);
const call = phrase("Password or key in a call");

export const PHRASES: readonly Phrase[] = [
  // curl -u name:password, and curl -u key:
  command([" -u", "--user"], /(?: -u ?|--user[ =])["']?[^\s:"']{0,80}:([^\s"']{4,200})/y, /\b(?:curl|wget)\b/),
  command([" -u"], / -u ?["']?([\w-]{20,200})(?=:[\s"'])/y, /\bcurl\b/),
  // mysql -ppassword
  command([" -p"], / -p["']?([^\s"']{4,200})/y, /\b(?:mysql|mariadb|7za?\b)/),
  // docker login -p password
  command(
    [" -p"],
    / -p ?["']?([^\s"']{4,200})/iy,
    /\b(?:sshpass|login|mongo(?:sh|dump|restore)?|sqlcmd|bcp|ipmitool)(?: |$)/,
  ),
  command([" -a"], / -a ["']?([^\s"']{4,200})/y, /\bredis-cli\b/),
  command([" -w"], / -w ["']?([^\s"']{4,200})/y, /\bldap\w+/),
  command(["/user:"], /\/user:\S{1,80} ["']?(?!\/)([^\s"']{4,200})/iy, /\bnet use\b/i),
  // openssl -passin pass:password
  command(["pass"], /pass(?:in|out)? pass:([^\s"']{4,200})/y),
  command(["o-secure"], /o-SecureString (?:-\w{1,12} ){0,3}["']([^\s"']{4,200})/iy),
  statement(["fied "], /(?<=identi)fied (?:with \w{1,30} )?by ["']([^\s"']{4,200})/iy),
  // username admin password 0 …, and snmp-server community …
  device(["pass", "ecret"], /(?:password|ecret) [07] (\S{4,200})/y, /\b(?:username|enable) /),
  device(["munity "], /munity (\S{4,200})/y, /\bsnmp-server /),
  // jdbc:oracle:thin:name/password@host
  dataSource([":thin:"], /:thin:\w{1,40}\/([^\s"'@]{4,200})(?=@)/y),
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

export function matchPhrase(passage: Passage, { pattern, shape, after }: Phrase, at: number): Candidate | undefined {
  const match = matchAt(shape, passage.text, at);
  if (match?.[1] === undefined || after?.test(commandBefore(passage.text, at)) === false) return undefined;
  const end = at + match[0].length;
  return judgePassword(passage, { start: end - match[1].length, end }, pattern);
}

/** The command so far, which a backslash may have continued over several lines. */
function commandBefore(text: string, at: number): string {
  return (
    before(text, at)
      .split(/[|;]|&&|(?<!\\\r?)\n/)
      .at(-1) ?? ""
  );
}
