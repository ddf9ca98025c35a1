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
const BREAK = source`\r?\n${GAP}`;
const QUOTE = source`(?:\\?["'\x60]|&quot;)`;
const NAME_END = source`${QUOTE}?(?:\]|\[\d{0,4}\])?`;
const STRING_TYPE = source`(?:&(?:'static )?|\w{1,10}\[)?\w{0,10}[Ss]tr(?:ing)?[\]?]?`;
/** Between a name and its `=`: a type after a colon, as Go or Visual Basic write one, or a property's accessors. */
const TYPE = source`(?:${GAP}:${GAP}${STRING_TYPE}(?=${GAP}=)| string| As String| \{ get;[ \w;]{0,20}\})?`;
const OPERATOR = source`(?:(?:[?.]|:{1,3})?=|=>|[=!]==?|:-|:|<-)`;
/** Calls that only change the type or the encoding of a literal. */
const CONVERSION = source`\[\]byte|(?:Decode)?String|Secret(?:Str)?|[Ff]rom\w{0,12}|Some|\w{0,6}Ptr|bytes|atob|\w{0,12}[Dd]ecode|unhexlify`;
const WRAPPER = source`(?:(?=(?:new )?[\w.:[\]]{3,50}\(b?["'])(?:new )?(?:\w{1,12}(?:\.|::)){0,2}(?:${CONVERSION})\()?`;
/** What precedes a fallback: `env.X ||`, or `getenv("X",`. */
const LOOKUP_OR = source`[\w.:$]{1,40}[([]?(?:["'][\w.-]{1,60}["'][)\]]?)?${GAP}(?:\|\||\?\?|\?:|or)`;
const LOOKUP_CALL = source`[\w.:]{0,30}(?:env|ENV|environ)[\w.]{0,9}\(["']\w{1,60}["'],`;
const LOOKUP = `(?:${LOOKUP_OR}|${LOOKUP_CALL})${GAP}`;

/** Unquoted on a line of its own, which no nested key or code is. */
const LONE_TOKEN = source`[\w+/=-]{16,200}(?:[\r\n]|$)`;

const FIRM_LINKS = [
  // password = os.getenv("X") or "…"
  source`${NAME_END}${TYPE}${GAP}${OPERATOR}${GAP}(?:${LOOKUP}(?=["'])|[([]?${BREAK}(?=["'])|\[ ?(?=["'])|[|>]-?${BREAK}|${BREAK}(?:- )?(?=${LONE_TOKEN}))?${WRAPPER}`,
  // env.PASSWORD ?? "…"
  source`${NAME_END}\)?${GAP}(?:\|\||\?\?)${GAP}(?=["'])`,
  // <password>…
  source`(?:["']| \w{1,20}="[^"<>\n]{0,40}")?>(?:<!\[CDATA\[|${BREAK})?`,
  // <add key="password" value="…
  source`["'] (?:value|content)=`,
  // <key>password</key> <string>…
  source`</(?:key|name)>\s{0,40}<(?:string|value)>`,
  // name: PASSWORD, then value: …
  source`["']?,?\s{1,40}["']?[Vv]alue["']?${GAP}[:=]${GAP}`,
  // variable "password" { default = "…
  source`" \{[^{}]{0,160}\sdefault${GAP}=${GAP}`,
];
const LOOSE_LINKS = [
  // define("PASSWORD", "…")
  source`["'],${GAP}(?:default${GAP}=${GAP})?`,
  // setPassword("…")
  source`\(${WRAPPER}`,
  // --password …, ENV PASSWORD …, the password is …
  source`(?: is:?| -| \|)?[ \t]{1,40}`,
];
const SCHEME = source`[Bb]earer|Basic|[Tt]oken|Api-?[Kk]ey|(?<=uthorization["']?: ?["']?)[A-Za-z-]{2,16}`;
const OPENING = source`(?:[bruL@N]?(?<quote>"""|${QUOTE}))?(?<scheme>(?:${SCHEME}) )?`;
const LINK = `(?:(?<firm>${FIRM_LINKS.join("|")})|(?<loose>${LOOSE_LINKS.join("|")}))${OPENING}`;

/** The commonest names of random values, turned down before any work is spent on them. */
const HASH_NAME = source`sha\d{0,3}|[Hh]ash|[Cc]hecksum|[Dd]igest|commit|reference|\b_?id|uid`;

const linkAhead = once(
  () => new RegExp(source`(?<rest>[\w.-]{0,40})(?<!\.)(?![\w.-])${LINK}(?![\s"']|(?<!["'])[=>])`, "y"),
);
const nameBehind = once(() => new RegExp(source`(?<=(?<name>[\w.-]{0,79}\w)(?<!${HASH_NAME})${LINK})`, "y"));
const NAME_HEAD = /(?<=([\w.-]{0,60}))/y;
/** Labels meant for people have spaces: "API key". */
const SPACED_HEAD = /(?<=\b((?:api|access|secret|private|public|license|client|site) ))/iy;

/** A value that is found from its name is a password; a longer one is random, and is found from its own side. */
const [LONGEST_PASSWORD, LONGEST_TOKEN] = [160, 4096];

/** The assignment to the name that goes on from `index`, if its value begins as the sticky `promising` asks. */
export function assignmentFrom(text: string, index: number, promising: RegExp): Assignment | undefined {
  const link = linkAhead();
  if (!matchesAt(link, text, index) || !matchesAt(promising, text, link.lastIndex)) return undefined;
  const groups = matchAt(link, text, index)?.groups ?? {};
  const head = matchAt(NAME_HEAD, text, index)?.[1] ?? "";
  const value = valueAt(text, link.lastIndex, groups.quote, LONGEST_PASSWORD);
  return value
    ? assignment(spacedHead(text, index - head.length) + head + groups.rest, groups, link.lastIndex, value)
    : undefined;
}

/** The assignment of the value that starts at `index`. */
export function assignmentTo(text: string, index: number): Assignment | undefined {
  const groups = matchAt(nameBehind(), text, index)?.groups;
  if (groups?.name === undefined) return undefined;
  const { name, firm, loose, quote = "", scheme = "" } = groups;
  const value = valueAt(text, index, groups.quote, LONGEST_TOKEN);
  const nameStart = index - name.length - (firm ?? loose ?? "").length - quote.length - scheme.length;
  return value ? assignment(spacedHead(text, nameStart) + name, groups, index, value) : undefined;
}

function assignment(
  name: string,
  { firm, loose, quote }: Partial<Record<string, string>>,
  start: number,
  value: string,
): Assignment {
  const link = firm ?? loose ?? "";
  return {
    name,
    value,
    start,
    end: start + value.length,
    quoted: quote !== undefined,
    link,
    loose: firm === undefined,
  };
}

function spacedHead(text: string, nameStart: number): string {
  return text[nameStart - 1] === " " ? (matchAt(SPACED_HEAD, text, nameStart)?.[1] ?? "") : "";
}

/** White space, markup, the next field of a query or a connection string, or punctuation that closes something. */
const BARE_END = /(?:[;,.)}]{1,3}|\]\]>)?(?:[\s"'`<\\]|$)|[;&,][\w-]{1,30}=|;[A-Z][a-z]{1,20} /;

function valueAt(text: string, start: number, quote: string | undefined, longest: number): string | undefined {
  const rest = text.slice(start, start + longest);
  const length = quote === undefined ? rest.search(BARE_END) : rest.indexOf(quote);
  return length === -1 || length === longest
    ? undefined
    : rest.slice(0, rest.endsWith("\\n", length) ? length - 2 : length);
}
