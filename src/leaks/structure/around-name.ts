// Reads every way in which a name such as `password` can be given a value. Most such names are only used, so small
// expressions look first: a large one takes longer to compile than a commit takes to scan.
import { matchesAt, type Passage } from "../passage.ts";
import { assignmentFrom, endOfName } from "./assignments.ts";
import { readBlock, readRecord, readValueFirst } from "./blocks.ts";
import { type Field, NO_FIELDS, type Reader } from "./field.ts";
import { fieldsOf } from "./literal.ts";
import { readStatement } from "./statement.ts";

const source = String.raw;

/** What follows most names in code, where a variable is only passed on or compared with another. */
const ONLY_USED =
  /[)\]]*(?:;|[)\]][,)\r\n]|\) \{[\r\n]|, ?[A-Za-z_][\w.]*[,)]|\[[A-Za-z]|\(\w*[,)][^ .]| [=!]==? [A-Za-z_][\w.]*[) ])/y;

/** In source, a name that a plain word follows is part of a comment or a message. */
const PROSE = source` (?!string)[a-z]{3,}[ ,.]`;
/** In source a value is quoted, stands inside a longer string, or has a line of its own. */
const OPENS_IN_SOURCE = source`["'\x60]|=(?<=\w=)| = (?<=; ?\w{1,20} = )|:-|\n[ \t]{0,40}(?=[\w+/=-]{16,200}[\r\n])`;

/** `promising` is sticky, and matches how a value must begin to be worth reading. */
function readerFor(promising: RegExp): Reader {
  const soon = (opening: string): string =>
    source`[^\n]{0,200}?(?:\n(?<!;\r?\n)[^\n]{0,80}?){0,2}?(?:${opening})(?:${promising.source})`;
  const inSource = new RegExp(`(?!${PROSE})${soon(OPENS_IN_SOURCE)}`, "y");
  const inData = new RegExp(soon(source`(?<![\w./-])`), "y");
  return (passage, at) => {
    const { text, place } = passage;
    const end = endOfName(text, at);
    if (end === -1) return NO_FIELDS;
    const first = readValueFirst(passage, end);
    if (matchesAt(ONLY_USED, text, end)) return first;
    const isNear = matchesAt(place.isSource ? inSource : inData, text, end);
    const assigned = isNear ? readAssigned(passage, end, promising) : NO_FIELDS;
    return joined(joined(first, assigned), joined(readBlock(passage, end), readRecord(passage, end)));
  };
}

function readAssigned(passage: Passage, nameEnd: number, promising: RegExp): readonly Field[] {
  const assignment = assignmentFrom(passage.text, nameEnd, promising);
  const fields = assignment === undefined ? NO_FIELDS : fieldsOf(passage, assignment);
  const isSettled = fields.length > 0 && assignment?.loose === false;
  return isSettled ? fields : joined(fields, readStatement(passage, nameEnd));
}

/** Most readers find nothing, and then no list is made. */
function joined(first: readonly Field[], second: readonly Field[]): readonly Field[] {
  return first.length === 0 ? second : second.length === 0 ? first : [...first, ...second];
}

export const readAroundPassword = readerFor(/[^\s"']{3}/y);

/** Most of what is called a key or a token is a word. More is a digit or a sign, or several signs among spaces. */
export const readAroundKey = readerFor(
  /(?=[^\s"']{8})[A-Za-z_./:-]{0,64}[^\s"'`A-Za-z_./:,;()[\]<>{}-]|(?<=["'])(?=[^"'\n]{32})(?:[\w .,:/-]{0,16}[^\w\s"'.,:/-]){5}/y,
);
