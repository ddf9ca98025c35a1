// How a name is tied to a value, in any language. One grammar is read in both directions:
// forwards from a word such as "password", and backwards from a value that looks random.
import { once } from "../once.ts";
import { matchAt, matchesAt, type Span } from "../passage.ts";

export interface Assignment extends Span {
  name: string;
  value: string;
  quoted: boolean;
  /** What stands between the name and the value's opening quote. */
  link: string;
  /** The link is only a space, a comma or a bracket, which join many things besides names and values. */
  loose: boolean;
}

const source = String.raw;
const GAP = source`[ \t]{0,40}`;
const BREAK = source`\\?\r?\n${GAP}`;
/** With the bytes of other scripts, but not those of full-width punctuation. */
const NAME_PART = source`[\w.\x80-\xee-]`;
const QUOTE = source`(?:""(?=\w)|\\?["'\x60]|&quot;)`;
const NAME_END = source`${QUOTE}?(?:\]|\[\d{0,4}\])?`;
const STRING_TYPE = source`(?:&(?:'static )?|\w{1,10}\[)?\w{0,10}[Ss]tr(?:ing)?[\]?]?`;
/** Between a name and its `=`: a type after a colon, as Go or Visual Basic write one, or a property's accessors. */
const TYPE = source`(?:${GAP}:${GAP}${STRING_TYPE}(?=${GAP}=)| string| String| As String| \{ get;[ \w;]{0,20}\})?`;
const OPERATOR = source`(?:(?:[?.]|:{1,3}|\|\|)?=|=>|[=!]==?|:-|:|<-|\xef\xbc\x9a)`;
/** Calls that only change the type or the encoding of a literal. */
const CONVERSION = source`\[\]byte|(?:Decode)?String|Secret(?:Str)?|[Ff]rom\w{0,12}|Some|\w{0,6}Ptr|bytes|atob|\w{0,12}[Dd]ecode|unhexlify`;
const WRAPPER = source`(?:(?=(?:new )?[\w.:[\]]{3,50}\(b?["'])(?:new )?(?:\w{1,12}(?:\.|::)){0,2}(?:${CONVERSION})\()?`;
/** What precedes a fallback: `env.X ||`, or `getenv("X",`. */
const LOOKUP_OR = source`[\w.:$]{1,40}[([]?(?:["'][\w.-]{1,60}["'][)\]]?)?(?: as \w{1,10}\??)?${GAP}(?:\|\||\?\?|\?:|or)`;
const LOOKUP_CALL = source`[\w.:]{0,30}(?:env|ENV|environ)[\w.]{0,9}\(["']\w{1,60}["'],`;
const LOOKUP = `(?:${LOOKUP_OR}|${LOOKUP_CALL})${GAP}`;

/** Unquoted on a line of its own, which no nested key or code is. */
const LONE_TOKEN = source`(?:[\w+/=-]{16,200}|(?<= )[\w!@#$%^&*+]{8,64})(?:[\r\n]|$)`;

const FIRM_LINKS = [
  // password = os.getenv("X") or "…"
  source`${NAME_END}${TYPE}(?:${GAP}|${BREAK}(?==))${OPERATOR}${GAP}(?:${LOOKUP}(?=["'])|[([]?${BREAK}(?=["'])|\[ ?(?=["'])|[|>]-?${BREAK}|${BREAK}(?:- )?(?=${LONE_TOKEN}))?${WRAPPER}`,
  // get("password") == "…", "$PASSWORD" != "…", and password.text.equals("…")
  source`${NAME_END}(?:\(\)|[)}"]{1,2})?(?:\.\w{3,8}\(\))?(?:${GAP}(?:[=!]==?|<>|~=|-?eq|-?ne)${GAP}|\.[Ee]quals\w{0,10}\()(?=["'])`,
  // "password" to "…", "password" -> "…", and "Bearer " + "…"
  source`(?:["'] (?:to|->) | ["'] ?(?:[+&%]|\.\.?|<>) ?)(?=["'])`,
  // env.PASSWORD ?? "…", var("PASSWORD").unwrap_or("…"), and password | default("…")
  source`${NAME_END}\)?(?:${GAP}(?:\|\||\?[?:]|(?<=\) )\{|\| ?default\()|\.(?:unwrap_or\w{0,5}|orElse|getOrElse)\((?:\|_?\|)?)${GAP}(?=["'])`,
  // <password>…
  source`["']?(?: (?!name=|key=)[\w:-]{1,20}="[^"<>\n]{0,160}"){0,3}>(?:${BREAK})?(?:<!\[CDATA\[)?`,
  // <add key="password" value="…
  source`["'] (?:value|content)=`,
  // <key>password</key> <string>…
  source`</(?:key|name)>\s{0,40}<(?:string|value)>`,
  // name: PASSWORD, then value: …
  source`["']?,?\s{1,40}["']?[Vv]alue["']?${GAP}[:=]${GAP}`,
  // `env:"PASSWORD" default:"…"`
  source`" (?:env)?[Dd]efault:`,
  // variable "password" { default = "…
  source`" \{[^{}]{0,160}\sdefault${GAP}=${GAP}`,
];
const LOOSE_LINKS = [
  // define("PASSWORD", "…"), and set :password, "…"
  source`["'],${GAP}(?:default${GAP}=${GAP})?`,
  source`,${GAP}(?=["']|<<")`,
  // setPassword("…")
  source`\(${WRAPPER}`,
  // --password …, ENV PASSWORD …, the password is …
  source`(?: is:?| -| \||["'](?= +["']))?[ \t]{1,40}(?:(?=\\)${BREAK})?`,
];
const SCHEME = source`[Bb]earer|Basic|[Tt]oken|Api-?[Kk]ey|(?<=uthorization["']?: ?["']?)[A-Za-z-]{2,16}`;
/** A build script writes a string of the program inside one of its own. */
const OUTER_QUOTE = source`"(?=\\"\w)|'(?="\w)`;
/** Its groups are the firm link, the loose link and the quote. Named groups would double the time of a match. */
const LINK = `(?:(${FIRM_LINKS.join("|")})|(${LOOSE_LINKS.join("|")}))(?:(?:[bruL@N]|<<|${OUTER_QUOTE})?("""|${QUOTE}))?(?:(?:${SCHEME}) )?`;

/** The commonest names of random values, turned down before any work is spent on them. */
const HASH_NAME = source`sha\d{0,3}|[Hh]ash|[Cc]hecksum|[Dd]igest|commit|reference|\b_?id|uid`;

const linkAhead = once(() => new RegExp(source`${LINK}(?![\s"']|\\"|(?<!["'])[=>])`, "y"));
const nameBehind = once(() => new RegExp(source`(?<=([\w\x80-\xbf])(?<!${HASH_NAME})${LINK})`, "dy"));

/** A value that is found from its name is a password; a longer one is random, and is found from its own side. */
const [LONGEST_PASSWORD, LONGEST_TOKEN] = [160, 4096];

/** The assignment to the name that ends at `nameEnd`, if its value begins as the sticky `promising` asks. */
export function assignmentFrom(text: string, nameEnd: number, promising: RegExp): Assignment | undefined {
  const link = linkAhead();
  if (!matchesAt(link, text, nameEnd) || !matchesAt(promising, text, link.lastIndex)) return undefined;
  const [, firm, loose, quote] = matchAt(link, text, nameEnd) ?? [];
  return assignment(text, nameEnd, link.lastIndex, { firm, loose, quote }, LONGEST_PASSWORD);
}

/** The assignment of the value that starts at `start`. */
export function assignmentTo(text: string, start: number): Assignment | undefined {
  const match = matchAt(nameBehind(), text, start);
  if (match === null) return undefined;
  const [, , firm, loose, quote] = match;
  return assignment(text, match.indices?.[1]?.[1] ?? 0, start, { firm, loose, quote }, LONGEST_TOKEN);
}

type Link = Record<"firm" | "loose" | "quote", string | undefined>;

function assignment(text: string, nameEnd: number, start: number, link: Link, longest: number): Assignment | undefined {
  const { firm, loose, quote } = link;
  const value = valueAt(text, start, quote, longest);
  if (!value) return undefined;
  return {
    name: nameEndingAt(text, nameEnd),
    value,
    start,
    end: start + value.length,
    quoted: quote !== undefined,
    link: firm ?? loose ?? "",
    loose: firm === undefined,
  };
}

const NAME_TAIL = new RegExp(source`${NAME_PART}{0,40}(?<!\.)(?!${NAME_PART})`, "y");
/** Labels meant for people have spaces: "API key". */
const NAME = new RegExp(
  source`(?<=((?:\b(?:api|access|secret|private|public|license|client|site|encryption|signing|m\S{1,3}t|mot de|kata) )?${NAME_PART}{0,80}))`,
  "iy",
);

/** Where the name ends that goes on from `index`, or -1. */
export function endOfName(text: string, index: number): number {
  return matchesAt(NAME_TAIL, text, index) ? NAME_TAIL.lastIndex : -1;
}

export function nameEndingAt(text: string, end: number): string {
  return matchAt(NAME, text, end)?.[1] ?? "";
}

/** White space, markup, the next field of a query or a connection string, or punctuation that closes something. */
const BARE_END = /(?:[;,.)}]{1,3}|\]\]>)?(?:[\s"'`<\\]|$)|[;&,][\w-]{1,30}=|;[A-Z][a-z]{1,20} |\xef\xbc|\xe3\x80/;

export function valueAt(
  text: string,
  start: number,
  quote: string | undefined,
  longest = LONGEST_PASSWORD,
): string | undefined {
  const rest = text.slice(start, start + longest);
  const length = quote === undefined ? bareLength(rest) : quotedLength(rest, quote);
  return length === -1 || length === longest
    ? undefined
    : rest.slice(0, rest.endsWith("\\n", length) ? length - 2 : length);
}

/** A longer value is cut at an escaped quote, since enough of it is known and its fingerprint must stay. */
function quotedLength(rest: string, quote: string): number {
  const length = rest.indexOf(quote);
  return length < 8 && rest[length - 1] === "\\" ? rest.indexOf(quote, length + 1) : length;
}

/** Skips what cannot begin an end, which is several times as fast as trying each end at each character. */
const BARE_BODY = /[\w=+/:@$%!#*^~?|-]*/y;

function bareLength(rest: string): number {
  matchesAt(BARE_BODY, rest, 0);
  const body = BARE_BODY.lastIndex;
  return body + rest.slice(body).search(BARE_END);
}
