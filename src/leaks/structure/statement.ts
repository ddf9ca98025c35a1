// A name and a value in one statement, whatever syntax joins them: `password = Secret::new("…")`, `rootpw --plain …`.
// The value belongs to the nearest name before it.
import { kindOfName } from "../judge/names.ts";
import { matchAt, matchesAt, type Passage } from "../passage.ts";
import { assignmentTo, nameEndingAt } from "./assignments.ts";
import { type Field, fieldAt, HOLDER, NO_FIELDS } from "./field.ts";

const source = String.raw;
/** A statement goes on after an opening bracket, an operator or the start of a long string, and into a getter. */
const GOES_ON = source`(?<=(?:[([=+\\]|=>|"""|'''|<<[-~<]?["']?[A-Za-z]{1,12}["']?)\r?)\n(?:[ \t]{0,40}(?:#|//)[^\n]{0,120}\n)?|(?<=\{\r?|String\r?)\n(?=[ \t]{0,40}(?:return "|get\b))`;
const LEAD = source`(?:(?![Pp]ass|PASS|[Ss]ecret|SECRET|[Tt]oken|TOKEN|\},)[^\n;]|${GOES_ON}){1,160}?`;
/** One word that has both letters and digits. */
const WORD = source`(?=[^\s"'\x60]{0,32}\d)(?=\d{0,16}[^\d\s])`;
/** A quote after a word or before a closing sign ends a string. */
const QUOTED = source`(?<=(?<!\w\w)(["'\x60]))(?![()\]|,;\\])${WORD}[^\s"'\x60]{8,200}?(?=\\?\2)`;
const BARE = source`(?<=[\s(>])${WORD}(?!-)[\w+/=!@#%^&*-]{8,200}(?![^\s)<;"]|[;)]\w)`;
/** The groups are what leads up to the value, and its quote. */
const VALUE = new RegExp(`(${LEAD})(?:${QUOTED}|${BARE})`, "y");

/** The first argument of these says where to find a value, or is not what they give back. */
const LOOKS_UP =
  /(?:(?:get|find|read|load|look|fetch|query|select|by|env|config|cred|crypt|hash|path|file|import|require|match|test)[\w.:]{0,30}\(|\bt\(|\w\[)\s*["'`]$/i;
const HEX = /^(?:0x)?[\da-f-]+$/i;

/** The first value in the rest of the statement of the name that ends at `nameEnd`. */
export function readStatement({ text }: Passage, nameEnd: number): readonly Field[] {
  if (!matchesAt(VALUE, text, nameEnd)) return NO_FIELDS;
  const [whole = "", lead = "", quote] = matchAt(VALUE, text, nameEnd) ?? [];
  const [name, start, value] = [nameEndingAt(text, nameEnd), nameEnd + lead.length, whole.slice(lead.length)];
  const kind = kindOfName(name);
  const isAssigned = /^[^(,]{0,24}[=~]/.test(lead);
  // So far from its name, hex is as likely a hash or an id, and a key the key of a map.
  if ((kind === "key" || HEX.test(value)) && !(isAssigned && /[a-z]_?(?:keys?|secrets?|tokens?)$/i.test(name)))
    return NO_FIELDS;
  if (LOOKS_UP.test(lead)) return NO_FIELDS;
  const own = assignmentTo(text, start);
  const hasOwnName =
    own !== undefined &&
    (own.loose ? own.link === "(" && kindOfName(own.name) === "attribute" : !HOLDER.test(own.name));
  if (hasOwnName) return NO_FIELDS;
  return [fieldAt(start, value, name, kind === "password" && (quote || !/[.,:(]/.test(lead)) ? "likely" : "loose")];
}
