// How a name is tied to a value, in any language. One grammar is read in both directions:
// forwards from a word such as "password", and backwards from a value that looks random.
import { once } from "../once.ts";
import { matchAt, type Span } from "../passage.ts";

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
const QUOTE = source`\\?["'\x60]`;
const NAME_END = source`(?:${QUOTE})?(?:\]|\[\d{0,4}\])?`;
const TYPE = source`(?:${GAP}:${GAP}(?:&(?:'static )?|\w{1,10}\[)?\w{0,10}[Ss]tr(?:ing)?[\]?]?| string| As String)?`;
const OPERATOR = source`(?:[:?]?=|=>|[=!]==?|:|<-|:-)`;
/** Calls that only change the type of a literal. */
const WRAPPER = source`(?:(?:new )?(?:\[\]byte|(?:\w{1,12}(?:\.|::))?(?:String|Secret(?:Str|String)?|from|Some|(?:String)?Ptr|bytes))\((?=b?["']))?`;
const LOOKUP = source`(?:[\w.:$]{1,40}[([]?(?:["'][\w.-]{1,60}["'][)\]]?)?${GAP}(?:\|\||\?\?|\?:|or)|[\w.:]{0,30}(?:env|ENV|environ)[\w.]{0,9}\(["']\w{1,60}["'],)${GAP}`;

const FIRM_LINKS = [
  // password = os.getenv("X") or "…"
  source`${NAME_END}${TYPE}${GAP}${OPERATOR}${GAP}(?:${LOOKUP}(?=["'])|\(?${BREAK}(?=["'])|[|>]-?${BREAK})?${WRAPPER}`,
  // env.PASSWORD ?? "…"
  source`${NAME_END}\)?${GAP}(?:\|\||\?\?)${GAP}(?=["'])`,
  // <password>…
  source`(?:["']| \w{1,20}="[^"<>\n]{0,40}")?>(?:<!\[CDATA\[)?`,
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
  source`(?: is:?)?[ \t]{1,40}`,
];
const OPENING = source`(?:(?:[bruL@N]|)(?<quote>"""|${QUOTE}))?(?<scheme>(?:[Bb]earer|Basic|[Tt]oken|SSWS|Bot|Api-?[Kk]ey) )?`;
const LINK = `(?:(?<firm>${FIRM_LINKS.join("|")})|(?<loose>${LOOSE_LINKS.join("|")}))${OPENING}`;

const linkAhead = once(() => new RegExp(source`(?<rest>[\w.-]{0,40})(?<!\.)(?![\w.-])${LINK}(?![\s"'=>])`, "y"));
const nameBehind = once(() => new RegExp(source`(?<=(?<name>[\w.-]{0,79}\w)${LINK})`, "y"));
const NAME_HEAD = /(?<=([\w.-]{0,60}))/y;
/** Labels meant for people have spaces: "API key". */
const SPACED_HEAD = /(?<=\b((?:api|access|secret|private|public|license|client|site) ))/iy;

const LONGEST_VALUE = 4096;
const BARE_VALUE = /[^\s"'`<\\]{1,4096}/y;

/** The assignment to the name that goes on from `index`. */
export function assignmentFrom(text: string, index: number): Assignment | undefined {
  const match = matchAt(linkAhead(), text, index);
  if (match?.groups === undefined) return undefined;
  const head = matchAt(NAME_HEAD, text, index)?.[1] ?? "";
  return assignment(text, index - head.length, head + match.groups.rest, match.groups, index + match[0].length);
}

/** The assignment of the value that starts at `index`. `wanted` can turn its name down before the value is read. */
export function assignmentTo(text: string, index: number, wanted: (name: string) => boolean): Assignment | undefined {
  const groups = matchAt(nameBehind(), text, index)?.groups;
  if (groups?.name === undefined || !wanted(groups.name)) return undefined;
  const { name, firm, loose, quote = "", scheme = "" } = groups;
  return assignment(text, index - `${name}${firm ?? loose}${quote}${scheme}`.length, name, groups, index);
}

type Groups = Readonly<Record<string, string | undefined>>;

function assignment(
  text: string,
  nameStart: number,
  name: string,
  groups: Groups,
  start: number,
): Assignment | undefined {
  const { firm, loose, quote } = groups;
  const value = quote === undefined ? bareValue(text, start) : quotedValue(text, start, quote);
  if (!value) return undefined;
  return {
    name: (matchAt(SPACED_HEAD, text, nameStart)?.[1] ?? "") + name,
    value,
    start,
    end: start + value.length,
    quoted: quote !== undefined,
    link: firm ?? loose ?? "",
    loose: firm === undefined,
  };
}

function quotedValue(text: string, start: number, quote: string): string | undefined {
  const rest = text.slice(start, start + LONGEST_VALUE);
  const length = rest.indexOf(quote);
  return length === -1 ? undefined : rest.slice(0, length).replace(/\\n$/, "");
}

/** Ends where the next field of a query or a connection string begins, and leaves closing punctuation out. */
function bareValue(text: string, start: number): string | undefined {
  const value = matchAt(BARE_VALUE, text, start)?.[0] ?? "";
  const length = value.search(/[;&,][\w-]{1,30}=|;[A-Z][a-z]{1,20}$|(?:[;,.)}]{1,3}|\]\]>)$/);
  return length === -1 ? value : value.slice(0, length);
}
