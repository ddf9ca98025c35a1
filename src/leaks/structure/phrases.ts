// Passwords that a command or a statement gives away by their position. A new one is one more entry here.
import { before, matchAt, matchesAt, type Passage } from "../passage.ts";
import { BASIC_CREDENTIALS } from "./basic.ts";
import { CALL_ARGUMENT } from "./calls.ts";
import { type Field, fieldAt, loginAt, NO_FIELDS, type Tie } from "./field.ts";
import { URL_PASSWORD } from "./urls.ts";

interface Phrase {
  pattern: string;
  /** Lower-case text at which `shape` is tried. */
  clues: readonly string[];
  /** Sticky, with indices. Its one group is the password. */
  shape: RegExp;
  /** What the same command must hold. */
  within?: RegExp;
  /** The name that the value would have had: "password" unless given. */
  name?: string;
  /** `firm` unless given. */
  tie?: Tie;
  /** The group is `user:password`. */
  isLogin?: true;
}

const phrase =
  (pattern: string) =>
  (clues: string[], shape: RegExp, rest?: Pick<Phrase, "within" | "name" | "tie" | "isLogin">): Phrase => ({
    pattern,
    clues,
    shape,
    ...rest,
  });
const command = phrase("Password on a command line");
const statement = phrase("Password in an SQL statement");
const device = phrase("Password of a network device");
const dataSource = phrase(URL_PASSWORD);
const call = phrase(CALL_ARGUMENT);
const basic = phrase(BASIC_CREDENTIALS);

const WEB_CLIENT = /\b(?:curl|wget|https?|xh)\b(?!:)/;

export const phrases = (): Phrase[] => [
  // curl -u name:password, curl -u key:, and curl --user name:'password'
  command(
    [" -u", "--user", "xy-user", " -a", "--auth"],
    /(?: -[ua] ?|(?:--|xy-)(?:user|auth)[ =])["']?([^\s:"']{0,200}:[^\s"']{0,200})/dy,
    { within: WEB_CLIENT, isLogin: true },
  ),
  command([" -u", "--user"], /(?: -u ?|--user[ =])["']?[^\s:"']{0,80}["']?:["']([^"'\n]{4,200})["']/dy, {
    within: WEB_CLIENT,
  }),
  // wget --user=key --password=, curl -u 'key':, and nuget push -k key
  command(
    ["--user", " -u", " -k"],
    /(?:--user[ =](?=\S{16,200} --password=(?:''|""|[xX])?\s)| -u (?=\S{16,200}["']:\s)| -k )["']?([^\s"']{16,200})/dy,
    {
      tie: "loose",
    },
  ),
  // smbclient -U name%password, and lftp -u name,password
  command([" -u"], / -u ["']?[\w.@\\/-]{1,80}[%,]([^\s"']{4,200})/diy, { within: /\b(?:smb|rpc|lftp)/ }),
  // mysql -ppassword
  command([" -p", '"-p', "'-p"], /.-p["']?([^\s"']{4,200})/dy, { within: /\b(?:mysql|mariadb|7za?\b|(?:un)?rar\b)/ }),
  // docker login -p password
  command([" -p"], / -p ?["']?([^\s"']{4,200})/diy, {
    within: /\b(?:sshpass|login|mongo(?:sh|dump|restore)?|sqlcmd|bcp|ipmitool)(?: |$)/,
  }),
  command([" -a"], / -a ["']?([^\s"']{4,200})/dy, { within: /\b(?:redis|valkey)-cli\b/ }),
  command([" -w"], / -w ["']?([^\s"']{4,200})/dy, { within: /\bldap\w+|-password\b/ }),
  command([" -a", " -k"], / -[ak] ["']?([^\s"']{8,200})/diy, { within: /\b(?:snmp\w+|openssl)\b/, tie: "likely" }),
  // Most programs that take a password take it so. Those that are named here mean something else by it.
  command([" -p", " /p", " /rp"], / [-/](?:pw?|rp)[ :]["']?([^\s"']{8,200})/diy, {
    within: /^(?!.*\b(?:mkdir|mktemp|grep|git|cp|install|perl|sed|patch|read|compose|msbuild|dotnet)\b)/is,
    tie: "likely",
  }),
  command(["/user:"], /\/user:\S{1,80} ["']?(?!\/)([^\s"']{4,200})/diy, { within: /\bnet use\b/i }),
  // htpasswd -b file name password, and others that take it as a plain argument
  command(
    ["passwd ", "passphrase ", "net use", "add_user", "alias set", "login "],
    /(?:(?<=[a-z_])pass(?:wd|phrase)|net user?|add_user|alias set|(?<=^\w{2,20} )login)(?: +[^\s|;]{1,80}){0,4}? +["']?((?=[^\s"']*\d)[^\s"'/\\-][^\s"'\\]{7,200})["']?(?= *(?:[\r\n>|&;]|$)| [/-])/dimy,
    { tie: "likely" },
  ),
  // echo name:password | chpasswd, and echo password | sudo -S
  command(
    ["echo ", "rintf "],
    /\w+ (?:-[ne]{1,2} |["']%s(?:\\n)?["'] )?["']?(?:[\w.@-]{1,80}:)?([^\s"'\\]{4,200})(?:\\n\S{0,200}?)?["']? ?\|(?=[^\n|]{0,200}(?:passw|secret|sudo -S|kinit|login))/dy,
  ),
  command(["<<<"], /<<< ?["']?(?:[\w.@-]{1,80}:)?([^\s"']{4,200})/dy, { within: /passw|sudo -S|kinit|login/ }),
  // expect "password:", and then send "password\r"
  command(["send "], /(?<=assword[^\n]{0,40}\s{1,20})send (?:-- )?"([^\s"\\]{4,200})\\[rn]/dy),
  // openssl -passin pass:password
  command(["pass:"], /(?<=pass(?:in|out|word)? ["']?)pass:([^\s"']{4,200})/dy),
  command(["o-secure"], /o-SecureString (?:-\w{1,12} ){0,3}["']([^\s"']{4,200})/diy),
  command(["o-secure"], /(?<=["']([^\s"']{4,200})["'] ?\| ?ConvertT)o/diy),
  command(["-literal"], /-literal[= ]["']?[\w.-]{1,80}=["']?([^\s"']{8,200})/dy, {
    within: /\bcreate secret\b/,
    tie: "likely",
  }),
  // "Authorization": "Any " + "…", in whatever way a language joins the scheme to the token
  phrase("Generic secret")(
    ["authorization"],
    /authorization\W{1,8}(?!basic)[A-Za-z-]{2,16}\\? (?:\{\}|%s|\$\{)?(?:["'][^"'\n\w]{1,4}(?:format\()?)?["']?([\w~+/=-]{16,200})(?=["'\r\n]|$)/diy,
    { name: "token", tie: "loose" },
  ),
  // "Basic " + btoa("name:password"), and echo name:password | base64
  basic(["basic "], /basic (?:["'][+. ]{1,3}|[$#]?[({])[\w .()[\]-]{0,100}["']([\w.@-]{0,200}:[^\s"']{0,200})["']/diy, {
    isLogin: true,
    tie: "likely",
  }),
  basic(
    ["base64", "btoa(", "b64enc"],
    /(?:base64|btoa|b64enc)[\w.]{0,30}\((?:[\w.:[\]]{1,40}\()?b?["']([\w.@-]{0,200}:[^\s"']{0,200})["']/diy,
    { isLogin: true, tie: "likely" },
  ),
  basic(["base64"], /(?<=[ "']([\w.@-]{0,200}:[^\s"']{0,200})["']?(?: ?\| ?|\)\.toString\(["']))base64/dy, {
    isLogin: true,
    tie: "likely",
  }),
  basic(
    ["pwd,", "pwd =", "login=", "auth:", "auth ", 'auth"'],
    /(?:(?<=user)pwd(?:,| =>?) |login=|auth"?(?::| =>?)? )["']?([\w.@-]{0,200}:[^\s"']{0,200})/diy,
    { isLogin: true, tie: "likely" },
  ),
  statement(["fied "], /(?<=identi)fied (?:with \w{1,30} )?by ["']([^\s"']{4,200})/diy),
  statement(["fied "], /(?<=identi)fied by (\w[^\s"';]{7,200})/diy, { tie: "likely" }),
  // username admin password 0 …, snmp-server community …, and sentinel auth-pass name …
  device(["password ", "ecret "], /(?:password|ecret) [07] (\S{4,200})/dy, { within: /\b(?:username|enable) / }),
  device(["munity "], /munity (\S{4,200})/dy, { within: /\b(?:snmp-server |r[ow]com$)/ }),
  device(
    ["auth-pass ", "acacs-", "adius-", "sakmp ", "key-string "],
    /(?:auth-pass \S{1,80}|(?:\w+-server(?: host \S{1,80})?|sakmp) key(?: [07])?|key-string) (\S{8,200})/dy,
    { tie: "likely" },
  ),
  device([" sha ", " md5 "], / (?:SHA|MD5) "?([^\s"]{8,200})/diy, {
    within: /\b(?:createUser|snmp-server user|[\w-]+-key) /,
    tie: "likely",
  }),
  // Redis: user name on >password
  device([" on >"], / on >(\S{8,200})/dy, { within: /\b(?:user|SETUSER) /i }),
  // jdbc:oracle:thin:name/password@host, and sqlplus name/password@host
  dataSource([":thin:"], /:thin:\w{1,40}\/([^\s"'@]{4,200})(?=@)/dy),
  dataSource(
    ["sqlplus", "pdp ", "sqlldr", "nnect"],
    /(?:(?:sqlplus|pdp|sqlldr)(?: -\w)* (?:userid=)?|nnect[ (])["']?\w{1,40}\/([^\s"'@]{4,200})(?=@)/diy,
    {
      tie: "likely",
    },
  ),
  // createHmac("sha256", "…"), and jwt.sign(claims, "…")
  call(["hmac"], /hmac(?:\d{3}|\.new)?\((?:["']sha\d{1,3}["'], ?)?b?["']([^\s"']{8,200})/diy),
  call(["jwt."], /jwt\.(?:sign|verify|encode|decode)[( ](?:\{[^{}]{0,200}\}|[\w.]{1,60}), ?["']([^\s"']{8,200})/diy),
  // Spring's ${db.password:fallback}
  phrase("Generic password")(["password:", "ecret:"], /(?<=\$\{[\w.-]{1,80})\w+:-?([^\s"'}]{4,200})\}/diy, {
    tie: "likely",
  }),
];

export function readPhrase(
  { text }: Passage,
  { pattern, shape, within, name = "password", tie = "firm", isLogin }: Phrase,
  at: number,
): readonly Field[] {
  if (!matchesAt(shape, text, at) || within?.test(commandBefore(text, at)) === false) return NO_FIELDS;
  const { 1: value = "", indices } = matchAt(shape, text, at) as RegExpExecArray;
  const start = indices?.[1]?.[0] ?? 0;
  if (!isLogin) return [fieldAt(start, value, name, tie, pattern)];
  // Basic credentials are one secret, whether they are encoded yet or not.
  return [
    {
      ...loginAt(start, value, tie, pattern),
      ...(pattern === BASIC_CREDENTIALS && { start, end: start + value.length }),
    },
  ];
}

/** The command so far, which a backslash may have continued over several lines. */
function commandBefore(text: string, at: number): string {
  const head = before(text, at);
  let lineBreak = head.includes("\n") ? head.lastIndexOf("\n") : -1;
  while (lineBreak > 0 && /\\\r?$/.test(before(head, lineBreak, 2))) lineBreak = head.lastIndexOf("\n", lineBreak - 1);
  const command = head.slice(lineBreak + 1);
  return /[|;&]/.test(command) ? (command.split(/[|;]|&&/).at(-1) ?? "") : command;
}
