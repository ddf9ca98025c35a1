// A name that stands apart from its value: above a list or a declaration's default, or in a field beside it.
import { matchAt, matchesAt, type Passage, type Span } from "../passage.ts";
import { assignmentTo, nameEndingAt, valueAt } from "./assignments.ts";
import { type Field, fieldAt, HOLDER, NO_FIELDS, type Tie } from "./field.ts";
import { fieldsOf } from "./literal.ts";
import { type BlockKind, endOfBlock } from "./outline.ts";

/** What may follow a name that opens a block. The groups are the bracket's builder, more lines, and more arguments. */
const OPENS = new RegExp(
  [
    // KEYS = List.of(…), password: str = Field(…), and variable "password" {…}
    /(?:["']\]?)?(?:\[\d*\])?(?:: ?[\w[\]<>.,;& |]{1,30}?)? ?(?::?=|=>|:|<-|(?=~w)) ?(?:new )?([\w.:<>[\]!@%&~]{0,40})\s{0,40}[([{]|" \{/,
    // Password:, and <setting name="Password">, each with more below it
    /(["']?:[ \t]*\r?\n|(?:"[^<>\n]{0,120})?>\s{0,40}<\w)/,
    // option("--password <value>", …)
    /((?: [<[]\w+[>\]])?["'],)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "y",
);
/** Where a value begins that may be more than a word. */
const VALUE =
  /(?<=["'`>[]|[:=,-] |\n[ \t]+)(?=[^\s"'`<]{8})(?:[A-Za-z_./:-]{0,64}\d|[A-Za-z]{20}|[^\s"'`<]{0,40}[!#$%&*+@^]\w*\d)/g;
/** What precedes an item of a list, or an argument. The groups are the bracket before a first one, and the quote. */
const ITEM = /(?<=(?:([([{])\s{0,40}|,\s{0,40}|\n[ \t]{0,40}- |["'] +)[b@]?(["'`]?))/y;

const PLURAL = /(?:.keys|tokens|passwords|secrets|_?list)$/i;
const BUILDS_LIST = /^$|list|array|set|vec|seq|tuple|\[\]|^map\[|^(?:[c@]|Field)$/i;
/** Ruby, Perl and Elixir write a list of words without quotes or commas. */
const BUILDS_WORD_LIST = /^[%q~]w$/;
/** Calls that take a name first, and later the value to fall back on. */
const TAKES_DEFAULT = /flag|option|param|env|config|get|fetch/i;

/** The name is a string of its own among the first arguments of a call. */
const IS_ARGUMENT = /(?<=\([^()[\]]{0,60}["'](?:-\w, )?[\w.:-]{1,80})/y;

interface Block {
  name: string;
  /** What makes a value of the brackets, such as `List.of`. */
  builder?: string;
  /** The name is the first argument of a call. */
  isArgument: boolean;
}

/** The values in the block of the name that ends at `nameEnd`. */
export function readBlock(passage: Passage, nameEnd: number): readonly Field[] {
  const { text } = passage;
  if (!matchesAt(OPENS, text, nameEnd)) return NO_FIELDS;
  const [opening = "", builder, lines, argument] = matchAt(OPENS, text, nameEnd) ?? [];
  if (argument !== undefined && !matchesAt(IS_ARGUMENT, text, nameEnd)) return NO_FIELDS;
  // Past what closes the name, but before the bracket.
  const start = nameEnd + (argument?.length ?? opening.search(/[^"'\]]/));
  const end = endOfBlock(text, start, kindOfBlock(lines, argument));
  if (builder && BUILDS_WORD_LIST.test(builder))
    return wordsIn(text, { start: nameEnd + opening.length, end }, nameEndingAt(text, nameEnd));
  const starts = valueStarts(text, { start, end });
  if (starts.length === 0) return NO_FIELDS;
  const block = { name: nameEndingAt(text, nameEnd), builder, isArgument: argument !== undefined };
  return starts.flatMap((at) => namedInBlock(passage, block, at) ?? itemOfBlock(passage, block, at) ?? []);
}

function wordsIn(text: string, { start, end }: Span, name: string): Field[] {
  const words = text.slice(start, end).matchAll(/\S+/g);
  return Array.from(words, ({ index, 0: word }) => fieldAt(start + index, word, name, "likely"));
}

function kindOfBlock(lines: string | undefined, argument: string | undefined): BlockKind {
  if (lines !== undefined) return lines.includes("<") ? "element" : "lines";
  return argument === undefined ? "expression" : "arguments";
}

function namedInBlock(passage: Passage, { name }: Block, start: number): Field[] | undefined {
  const own = assignmentTo(passage.text, start);
  if (own === undefined) return undefined;
  if (HOLDER.test(own.name)) return renamed(fieldsOf(passage, own), name, "likely");
  if (own.loose) return undefined;
  // A map of secrets by their owner.
  const isOwner = PLURAL.test(name) && !/id$|name$|hash|key$|ref$/i.test(own.name);
  return isOwner ? renamed(fieldsOf(passage, own), name, /passwords$/i.test(name) ? "likely" : "loose") : [];
}

function itemOfBlock({ text, place }: Passage, { name, builder, isArgument }: Block, start: number): Field | undefined {
  const [, bracket, quote] = matchAt(ITEM, text, start) ?? [];
  if (quote === undefined) return undefined;
  // Without brackets a list is YAML's, and only data leaves out the quotes.
  if (builder === undefined && !isArgument && !text.endsWith(`- ${quote}`, start)) return undefined;
  if (quote === "" && (place.isSource || builder)) return undefined;
  const value = quote ? valueAt(text, start, quote) : valueAt(text, start, undefined)?.replace(/\]$/, "");
  if (!value) return undefined;
  const isFirst = bracket !== undefined;
  const isItem = BUILDS_LIST.test(builder ?? "") && (isFirst ? !/^keys?$/i.test(name) : PLURAL.test(name));
  if (!isArgument && !isItem && (isFirst || !TAKES_DEFAULT.test(builder ?? ""))) return undefined;
  const isKeyOfMap = text[start + value.length + quote.length] === ":";
  return fieldAt(start, value, name, isKeyOfMap ? "loose" : "likely");
}

const NAMING = String.raw`\b(?:name|key|id|variable|ParameterKey|OptionName|option_name)(?<!</[\w:-]{1,40})["']?[ \t]{0,20}(?:=>|[:=>])(?!"[\w.]{0,40}value")[ \t]{0,20}["']?`;
/** The name is itself the value of something. */
const IS_VALUE = /(?=["'<\r\n])(?<=[:=>][ \t]{0,20}["']?(?<![\w.-])[\w.:/-]{1,80})/y;
const IS_NAMED = new RegExp(String.raw`(?<=${NAMING}(?<![\w.-])[\w.:/-]{1,80})`, "iy");
/** What parts one record from the next, in JSON, YAML, XML and TOML. */
const BETWEEN_RECORDS = new RegExp(
  String.raw`[{}]|\n[ \t]*- |\n\s*\n|/>|</(?:[\w:-]{0,20}(?:property|elementProp|param|parameter|entry|item))>|(${NAMING})`,
  "gi",
);

/** The groups are the label of another name, and the record up to its own name. */
const RECORD_HEAD = new RegExp(
  String.raw`(?<=(?:^|${BETWEEN_RECORDS.source})([^]{0,256}?${NAMING}[\w.:/-]{1,80}))`,
  "iy",
);

/** The value in the record of which the name that ends at `nameEnd` is the name, as in `{ name: "…", value: "…" }`. */
export function readRecord(passage: Passage, nameEnd: number): readonly Field[] {
  const { text } = passage;
  if (!matchesAt(IS_VALUE, text, nameEnd) || !matchesAt(IS_NAMED, text, nameEnd)) return NO_FIELDS;
  const tail = text.slice(nameEnd, nameEnd + 400);
  const end = nameEnd + (matchAt(BETWEEN_RECORDS, tail, 0)?.index ?? tail.length);
  // If another name stands above, with no border between, the values above are that one's.
  const [, otherName, head = ""] = matchAt(RECORD_HEAD, text, nameEnd) ?? [];
  const start = otherName === undefined ? nameEnd - head.length : nameEnd;
  return valueStarts(text, { start, end }).flatMap((at) => {
    const own = assignmentTo(text, at);
    return own !== undefined && HOLDER.test(own.name)
      ? renamed(fieldsOf(passage, own), nameEndingAt(text, nameEnd), "likely")
      : [];
  });
}

/** setValue("…", forHTTPHeaderField: "X-Api-Key"), "…" == password, "…".equals(password), '…' AS password, and Rust's attributes */
const VALUE_FIRST =
  /(?<=["'](?:Bearer )?([^\s"']{4,200})["'](?:,? for\w{1,20}: ?@?["']| ?[=!]==? ?\$?|\.[Ee]quals\(| (?:AS|as) |\)\]\s{1,40}(?:pub )?)(?<![\w.-])[\w.-]{1,60})/dy;

export function readValueFirst({ text }: Passage, nameEnd: number): readonly Field[] {
  if (!matchesAt(VALUE_FIRST, text, nameEnd)) return NO_FIELDS;
  const { 1: value = "", indices } = matchAt(VALUE_FIRST, text, nameEnd) as RegExpExecArray;
  return [fieldAt(indices?.[1]?.[0] ?? 0, value, nameEndingAt(text, nameEnd), "likely")];
}

function valueStarts(text: string, { start, end }: Span): number[] {
  const block = text.slice(start, end);
  const starts: number[] = [];
  for (let value = matchAt(VALUE, block, 0); value !== null; value = VALUE.exec(block))
    starts.push(start + value.index);
  return starts;
}

function renamed(fields: readonly Field[], name: string, tie: Tie): Field[] {
  return fields.map((field) => ({ ...field, name, tie }));
}
