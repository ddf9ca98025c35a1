// The text of the comments that report findings.
import type { Finding } from "../findings/finding.ts";
import { MASK } from "../leaks/mask.ts";
import { escapeMarkdown, exactCodeBlock, findingMarkdown } from "../report/markdown.ts";
import type { InlineFinding } from "./anchors.ts";
import { threadMarker } from "./markers.ts";

/** GitHub takes 65,536 characters in a comment. The rest is room for a headline and a marker. */
const LIST_LENGTH = 56_000;
const PROSE_LENGTH = 2000;
/** GitLab applies no suggestion over more lines. */
const SUGGESTION_LINES = 100;

/** `suggestionLabel` is the tag that makes a code block a suggestion on this forge. */
export function inlineComment(inline: InlineFinding, suggestionLabel: string): string {
  const { finding } = inline;
  const suggestion = canSuggest(inline) && exactCodeBlock(finding.replacement ?? "", suggestionLabel);
  // The forge shows the code above the comment.
  const text = describe({ ...finding, snippet: undefined, ...(suggestion && { replacement: undefined }) });
  return [threadMarker([finding]), text, suggestion].filter(Boolean).join("\n\n");
}

/** One comment for several findings, and those of them that fit in it. */
export function listComment(headline: string, all: readonly Finding[]): { text: string; findings: Finding[] } {
  let room = LIST_LENGTH;
  const findings = all.filter((finding) => {
    room -= describe(finding).length + finding.fingerprint.length + 3;
    return room >= 0;
  });
  return { findings, text: [`**commitbrief: ${escapeMarkdown(headline)}**`, ...findings.map(describe)].join("\n\n") };
}

/** One click replaces the anchor's lines, so they have to be the very lines that the replacement was written for. */
function canSuggest({ finding, anchor }: InlineFinding): boolean {
  const { line, line_end: lineEnd = line } = finding;
  const coversQuote = anchor.side === "new" && anchor.from === line && anchor.to === lineEnd;
  return coversQuote && lineEnd - line < SUGGESTION_LINES && usableReplacement(finding) !== undefined;
}

function usableReplacement({ replacement }: Finding): string | undefined {
  return replacement && replacement.length <= 4 * PROSE_LENGTH && !replacement.includes(MASK) ? replacement : undefined;
}

/** Text is cut before it is escaped, so that no cut can undo the escaping. */
function describe(finding: Finding): string {
  const cut = (text: string): string => (text.length > PROSE_LENGTH ? `${text.slice(0, PROSE_LENGTH)}…` : text);
  const { file, title, description, suggestion } = finding;
  const short = { file: cut(file), title: cut(title), description: cut(description), suggestion: cut(suggestion) };
  return findingMarkdown({ ...finding, ...short, replacement: usableReplacement(finding) });
}
