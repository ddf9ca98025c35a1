import type { Finding } from "../findings/finding.ts";
import { printable, printableLine } from "../support/text.ts";
import { entriesOf, factsAbout, placeOf, type View } from "./view.ts";

const WORD_JOINER = "\u2060";
/** GitLab runs a line such as `/merge` as a command. Whether a code block shields it depends on the fence. */
const QUICK_ACTION = /^[ \t]*(?=\/[a-z_]+(?:\s|$))/gim;

export function renderMarkdown(view: View): string {
  return [
    "## commitbrief",
    `**${escapeMarkdown(view.headline)}**`,
    bullets(view.reasons ?? []),
    ...entriesOf(view.findings).map(([first, ...others]) => findingMarkdown(first, others)),
    view.reply.trim() && codeBlock(view.reply),
    bullets(view.notes),
    ...(view.sections ?? []).flatMap(({ title, lines }) => [`**${escapeMarkdown(title)}**`, bullets(lines)]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${escapeMarkdown(item)}`).join("\n");
}

/** `others` are further places of the same secret. */
export function findingMarkdown(finding: Finding, others: readonly Finding[] = []): string {
  const places = [finding, ...others].map((place) =>
    [codeSpan(placeOf(place)), codeSpan(place.rule_id), ...factsAbout(place).map(escapeMarkdown)].join(" · "),
  );
  return [
    `### ${finding.severity.toUpperCase()}: ${prose(finding.title)}`,
    ...places,
    finding.snippet && codeBlock(finding.snippet, finding.language),
    prose(finding.description),
    finding.related?.length && `**See:** ${finding.related.map((place) => codeSpan(placeOf(place))).join(", ")}`,
    finding.suggestion && `**Fix:** ${prose(finding.suggestion)}`,
    finding.replacement && codeBlock(finding.replacement, finding.language),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** One paragraph in which `code` stays code and nothing else has any effect. */
function prose(text: string): string {
  const parts = printableLine(text)
    .trim()
    .split(/(?<!`)`([^`]{1,200})`(?!`)/);
  return parts.map((part, index) => (index % 2 === 1 ? codeSpan(part) : escapeMarkdown(part))).join("");
}

/** Text that renders as itself: no markup, HTML, link, image, mention, reference or quick action. */
export function escapeMarkdown(text: string): string {
  return printableLine(text)
    .replace(/[\\`*_[\]|~$#]|^\s*[-+=/]|(?<=^\s*\d{1,9})[.)]/g, (sign) => `${sign.slice(0, -1)}\\${sign.at(-1)}`)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/@|(?:[#!%]|&amp;)(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, `$&${WORD_JOINER}`);
}

export function codeSpan(text: string): string {
  const fence = backticksLongerThanIn(text, 1);
  const padding = text.includes("`") ? " " : "";
  return fence + padding + printableLine(text) + padding + fence;
}

function codeBlock(text: string, language = ""): string {
  // On a forge some languages act: `suggestion` offers a commit, `mermaid` draws.
  const label = /^[a-z+#]{1,12}$/.test(language) && !/suggestion|mermaid|math/.test(language) ? language : "";
  return fenced(printable(text).trimEnd().replace(QUICK_ACTION, `$&${WORD_JOINER}`), label);
}

/** A block that holds exactly `code`, for a forge to apply. Undefined when the code would first have to be defused. */
export function exactCodeBlock(code: string, label: string): string | undefined {
  return printable(code) === code && code.search(QUICK_ACTION) === -1 ? fenced(code, label) : undefined;
}

function fenced(code: string, label: string): string {
  const fence = backticksLongerThanIn(code, 3);
  return `${fence}${label}\n${code}\n${fence}`;
}

function backticksLongerThanIn(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
