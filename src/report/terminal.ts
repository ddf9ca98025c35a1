import type { Finding } from "../findings/finding.ts";
import { plural, printable, printableLine } from "../support/text.ts";
import { paintSeverity, type Style } from "./style.ts";
import { type Entry, entriesOf, factsAbout, placeOf, type View } from "./view.ts";

const INDENT = "  ";
const FIX_INDENT = `${INDENT}Fix: `.length;
const MOST_CODE_LINES = 8;

export function renderTerminal(view: View, style: Style, compact = false): string {
  const findings = compact
    ? [view.findings.map((finding) => findingLine(finding, style)).join("\n")]
    : entriesOf(view.findings).map((entry) => entryBlock(entry, style));
  const reply = style.wrap(printable(view.reply).trim(), 0).join("\n");
  const sections = (view.sections ?? []).map(({ title, lines }) =>
    [style.colors.bold(title), ...lines.map((line) => INDENT + printableLine(line))].join("\n"),
  );
  return [...findings, reply, ...sections, footer(view, style)].filter(Boolean).join("\n\n");
}

function findingLine(finding: Finding, style: Style): string {
  const facts = [finding.rule_id, ...factsAbout(finding)].join(", ");
  const severity = paintSeverity(style, finding.severity);
  return `${link(finding, style)}: ${severity}: ${printableLine(finding.title)} ${style.colors.dim(printableLine(`(${facts})`))}`;
}

function entryBlock(entry: Entry, style: Style): string {
  const [finding] = entry;
  const { bold, dim, green } = style.colors;
  const label = finding.severity.toUpperCase();
  const prose = (text: string, indent = INDENT.length): string[] =>
    text.trim() ? style.wrap(printable(text).trim(), indent) : [];
  const title = style.wrap(printableLine(finding.title), label.length + 1).map(bold);
  const facts = (place: Finding): string[] => {
    const line = [place.rule_id, ...factsAbout(place), place.fingerprint].filter(Boolean).join(" · ");
    return prose(printableLine(line)).map(dim);
  };
  const places = entry.flatMap((place, index) => [
    link(place, style),
    ...code(place, style),
    ...(place.description === entry[index - 1]?.description ? [] : prose(place.description)),
    ...(entry.length > 1 ? facts(place) : []),
  ]);
  const body = [
    ...places,
    ...hanging("See:", 4, finding.related?.map((place) => link(place, style)) ?? []),
    ...hanging(green("Fix:"), 4, [...prose(finding.suggestion, FIX_INDENT), ...replacementDiff(finding, style)]),
    ...(entry.length > 1 ? [] : facts(finding)),
  ];
  return [
    ...hanging(paintSeverity(style, finding.severity, label), label.length, title),
    ...body.map((line) => INDENT + line),
  ].join("\n");
}

/** Puts a label before the first line, and lines the others up after it. */
function hanging(label: string, labelWidth: number, lines: readonly string[]): string[] {
  return lines.map((line, index) => `${index === 0 ? label : " ".repeat(labelWidth)} ${line}`);
}

function link(place: Pick<Finding, "file" | "member" | "line">, style: Style): string {
  return style.link(style.colors.underline(printableLine(placeOf(place))), place.file);
}

function code({ snippet, line }: Finding, style: Style): string[] {
  if (!snippet) return [];
  const lines = codeLines(snippet).slice(0, MOST_CODE_LINES);
  const margin = marginOf(lines);
  const digits = String(line + lines.length - 1).length;
  return lines.map((text, offset) => {
    const gutter = `${String(line + offset).padStart(digits)} │ `;
    return style.colors.dim(gutter) + style.clip(text.slice(margin), INDENT.length + gutter.length);
  });
}

function replacementDiff({ snippet, replacement, line, line_end = line }: Finding, style: Style): string[] {
  if (replacement === undefined) return [];
  const [before, after] = [snippet ? codeLines(snippet) : [], codeLines(replacement)];
  const margin = marginOf([...before, ...after]);
  const side = (sign: string, lines: readonly string[], count: number): string[] => {
    const shown = lines.slice(0, MOST_CODE_LINES).map((text) => text.slice(margin));
    const rest = count > shown.length ? [`… ${plural(count - shown.length, "more line")}`] : [];
    return [...shown, ...rest].map((text) => style.clip(`${sign} ${text}`, FIX_INDENT));
  };
  return [
    ...side("-", before, line_end - line + 1).map(style.colors.red),
    ...side("+", after, after.length).map(style.colors.green),
  ];
}

function codeLines(code: string): string[] {
  return printable(code).replaceAll("\t", "  ").trimEnd().split("\n");
}

/** The indentation that all the lines share. */
function marginOf(lines: readonly string[]): number {
  return Math.min(...lines.map((text) => text.search(/\S/)).filter((at) => at >= 0));
}

function footer({ outcome, headline, reasons = [], notes }: View, style: Style): string {
  const { bold, dim, green, red, yellow } = style.colors;
  const mark = { clean: green("✔"), found: red("✖"), incomplete: yellow("!") }[outcome];
  const wrapped = (text: string): string[] => style.wrap(printableLine(text), INDENT.length);
  return [
    ...hanging(mark, 1, wrapped(headline).map(bold)),
    ...reasons.flatMap(wrapped).map((line) => INDENT + line),
    ...notes.flatMap(wrapped).map((line) => INDENT + dim(line)),
  ].join("\n");
}
