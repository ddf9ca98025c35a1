// C0 and C1 controls but tab and newline, and the marks that reorder what a reader sees.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text from a repository or a model, made safe for a terminal. Keeps tabs and line breaks. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

/** Like `printable`, for what must stay on one line: paths, titles, names. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, " ");
}

/** A count with its noun: "1 file", "12,000 files". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${groupDigits(count)} ${count === 1 ? one : many}`;
}

/** Ten lines at most, and then one that counts the rest: "and 3 more files". */
export function firstFew(lines: readonly string[], noun: string): string[] {
  const shown = lines.slice(0, 10);
  const rest = lines.length - shown.length;
  return rest > 0 ? [...shown, `and ${plural(rest, `more ${noun}`)}`] : shown;
}

/** `toLocaleString` would load ICU, which costs the hooks several milliseconds. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
