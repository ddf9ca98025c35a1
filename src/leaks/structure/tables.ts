// Tables, where a column's heading names the values below it: CSV files and SQL dumps.
import { isSecretKind, kindOfName } from "../judge/names.ts";
import { matchAt, type Passage } from "../passage.ts";
import { type Field, fieldAt, NO_FIELDS } from "./field.ts";

export const TABLE_COLUMN = "Secret in a table's column";

/** Gives the field for a cell of one column. */
type Column = (start: number, value: string) => Field;

const PASSWORD_COLUMN = /^(?:\w+_pass|(?:\w+_)?(?:password|passwd|pwd)(?:_?(?:hash|digest))?|authentication_string)$/i;

/** A gap stands for each column that holds no secrets. */
function columnsOf(headings: readonly string[]): (Column | undefined)[] {
  return headings.map((heading): Column | undefined => {
    const name = heading.replace(/^\W+|\W+$/g, "").replaceAll(" ", "_");
    if (PASSWORD_COLUMN.test(name)) return (start, value) => fieldAt(start, value, "password", "stored", TABLE_COLUMN);
    if (!isSecretKind(kindOfName(name)) || /^keys?$|session/i.test(name)) return undefined;
    return (start, value) => fieldAt(start, value, name, "likely", TABLE_COLUMN);
  });
}

/** `heading` is the first line of the file, which the passage may lie far below. */
export function readCsv({ text, from, to }: Passage, heading: string): readonly Field[] {
  const separator = /[,;\t|]/.exec(heading)?.[0];
  const columns = separator === undefined ? [] : columnsOf(heading.split(separator));
  if (separator === undefined || !columns.some(Boolean)) return NO_FIELDS;
  const firstRow = from === 0 ? heading.length : Math.max(text.lastIndexOf("\n", from - 1), 0);
  return cellsOfRows(text, firstRow + 1, to, separator, columns);
}

function cellsOfRows(
  text: string,
  from: number,
  to: number,
  separator: string,
  columns: ReturnType<typeof columnsOf>,
): Field[] {
  const cell = new RegExp(`"([^"\\n]*(?:""[^"\\n]*)*)"|[^${separator}\\r\\n]*`, "y");
  const fields: Field[] = [];
  for (let row = from; row < to; row = text.indexOf("\n", row) + 1 || to) {
    let at = row;
    for (const column of columns) {
      const [written = "", quoted] = matchAt(cell, text, at) ?? [];
      if (column !== undefined) fields.push(quoted === undefined ? column(at, written) : column(at + 1, quoted));
      at += written.length;
      if (text[at++] !== separator) break;
    }
  }
  return fields;
}

/** The groups are the kind of statement, the table, and the list of columns if there is one. */
const STATEMENT =
  /\b(CREATE TABLE(?: IF NOT EXISTS)?|INSERT(?: \w+){0,2} INTO|COPY) +([\w.`"[\]]{1,130})\s{0,40}(?:\(([^;]{1,4000}?)\)\s{0,40}(?=;|VALUES|FROM stdin|ENGINE))?/gi;
const SQL_TOKEN = /'(?:[^'\\]|\\.|''){0,65536}'|"[^"\n]{0,4096}"|[(),;]/gs;

export function readSqlDump({ text }: Passage): readonly Field[] {
  const declared = new Map<string, string[]>();
  const fields: Field[][] = [];
  for (let match = matchAt(STATEMENT, text, 0); match !== null; ) {
    const [whole, verb = "", table = "", list] = match;
    const from = match.index + whole.length;
    match = matchAt(STATEMENT, text, from);
    const listed = list
      ?.replace(/\([^()]*\)/g, "")
      .split(",")
      .map((column) => column.trim().split(/\s/, 1)[0] ?? "");
    if (/^CREATE/i.test(verb)) {
      declared.set(table, listed ?? []);
      continue;
    }
    const columns = columnsOf(listed ?? declared.get(table) ?? []);
    if (!columns.some(Boolean)) continue;
    const rows = text.slice(0, match?.index);
    if (/^INSERT/i.test(verb)) fields.push(cellsOfTuples(rows, from, columns));
    else fields.push(cellsOfRows(rows, rows.indexOf("\n", from) + 1 || rows.length, rows.length, "\t", columns));
  }
  return fields.flat();
}

function cellsOfTuples(text: string, from: number, columns: ReturnType<typeof columnsOf>): Field[] {
  const fields: Field[] = [];
  let [depth, position] = [0, 0];
  for (let token = matchAt(SQL_TOKEN, text, from); token !== null && token[0] !== ";"; token = SQL_TOKEN.exec(text)) {
    const { 0: written, index } = token;
    if (written === "(" && depth++ === 0) position = 0;
    else if (written === ")") depth--;
    else if (written === "," && depth === 1) position++;
    const column = written.length > 2 && depth > 0 ? columns[position] : undefined;
    if (column !== undefined) fields.push(column(index + 1, written.slice(1, -1)));
  }
  return fields;
}
