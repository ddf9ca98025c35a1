// Turns the model's claims into findings: each is placed where its quote is, or demoted when the quote is nowhere.
import path from "node:path";
import type { Finding } from "../../findings/finding.ts";
import { codeFingerprint } from "../../findings/fingerprint.ts";
import { MASK } from "../../leaks/mask.ts";
import { printable, printableLine } from "../../support/text.ts";
import { type FilePatch, lineNumber, reviewedLines, splitLines } from "../diff/patch.ts";
import type { LocatedFinding } from "../located-finding.ts";
import { type QuoteFinder, type QuoteMatch, quoteFinder } from "./find-quote.ts";
import type { Part } from "./plan.ts";
import { withRelated } from "./related-places.ts";
import type { Claim } from "./reply.ts";

/** A shorter quote could be anywhere, so it cannot take a finding to another file. */
const SHORTEST_MOVABLE_QUOTE = 12;
const SNIPPET_LINES = 8;
const SNIPPET_WIDTH = 400;

/** The findings of a reply to one part, with their related places checked too where the part has a view. */
export async function checkClaims(
  claims: readonly Claim[],
  { patches, view }: Pick<Part, "patches" | "view">,
): Promise<LocatedFinding[]> {
  const findings: LocatedFinding[] = [];
  for (const [index, located] of checkEvidence(claims, patches).entries()) {
    const related = claims[index]?.related ?? [];
    findings.push(view && related.length > 0 ? await withRelated(located, related, view) : located);
  }
  return findings;
}

export function checkEvidence(claims: readonly Claim[], patches: readonly FilePatch[]): LocatedFinding[] {
  const finders = new Map<FilePatch, QuoteFinder>();
  const search = (claim: Claim, among: readonly FilePatch[]): { patch: FilePatch; match: QuoteMatch }[] =>
    among.flatMap((patch) => {
      const find = finders.get(patch) ?? quoteFinder(patch);
      finders.set(patch, find);
      const match = find(claim.evidence, claim.line);
      return match ? [{ patch, match }] : [];
    });

  return claims.map((claim) => {
    const named = patchesNamed(claim.file, patches);
    const here = search(claim, named);
    const elsewhere =
      here.length === 0 && claim.evidence.length >= SHORTEST_MOVABLE_QUOTE ? search(claim, patches) : [];
    // In a commit walk a file has several patches: the one that changed the quoted code is meant.
    const [best] = (elsewhere.length === 1 ? elsewhere : here).sort(
      (a, b) => Number(isChanged(b.match)) - Number(isChanged(a.match)) || a.match.distance - b.match.distance,
    );
    return best ? verified(claim, best.patch, best.match) : unverified(claim, named.at(-1));
  });
}

function patchesNamed(name: string, patches: readonly FilePatch[]): readonly FilePatch[] {
  const bare = name.replaceAll("\\", "/").replace(/^(\.?\/|[ab]\/)/, "");
  const tests: ((patch: FilePatch) => boolean)[] = [
    (patch) => printableLine(patch.path) === name || patch.path === name,
    (patch) => patch.path === bare || patch.oldPath === bare,
    (patch) => patch.path.endsWith(`/${bare}`),
  ];
  return tests.map((test) => patches.filter(test)).find((matching) => matching.length > 0) ?? [];
}

function isChanged({ lines }: QuoteMatch): boolean {
  return lines.some(({ kind }) => kind !== "context");
}

function verified(claim: Claim, patch: FilePatch, match: QuoteMatch): LocatedFinding {
  const lines = reviewedLines(patch);
  const stays = match.distance === 0;
  const line = stays ? claim.line : match.line;
  const lineEnd = Math.min(stays ? claim.line_end : match.lineEnd, lastLineOfHunk(patch, match));
  const removed = match.lines.every(({ kind }) => kind === "removed") ? match.lines.map(({ text }) => text) : undefined;
  const code = removed ?? lines.slice(line - 1, Math.max(line, lineEnd));
  // The marker tells a reader that this code is gone from the file.
  const shown = code.slice(0, SNIPPET_LINES).map((text) => (removed ? `- ${text}` : text).slice(0, SNIPPET_WIDTH));
  const finding: Finding = {
    ...describe(claim, patch, line, code[0] ?? ""),
    ...(lineEnd > line && { line_end: lineEnd }),
    snippet: shown.join("\n"),
    ...replacementOf(claim, patch, match),
  };
  return { finding, patch };
}

/** A forge applies it with one click, so it must replace the very lines that were quoted, and write no placeholder. */
function replacementOf(
  claim: Claim,
  patch: FilePatch,
  { line, lineEnd, lines }: QuoteMatch,
): Pick<Finding, "replacement"> {
  const replacement = splitLines(claim.replacement ?? "").join("\n");
  const replaced = patch.after.slice(line - 1, lineEnd).join("\n");
  const isQuote = claim.line === line && Math.max(claim.line, claim.line_end) === lineEnd;
  const isInNewFile = lines.length === lineEnd - line + 1 && lines.every(({ kind }) => kind !== "removed");
  const isPlain = printable(replacement) === replacement && !`${replaced}\n${replacement}`.includes(MASK);
  return isQuote && isInNewFile && isPlain && replacement.trim() !== "" && replacement !== replaced
    ? { replacement }
    : {};
}

function unverified(claim: Claim, patch: FilePatch | undefined): LocatedFinding {
  const line = Math.max(1, Math.min(claim.line, patch ? reviewedLines(patch).length : claim.line));
  // The quote stands in for the code, so that this cannot share a fingerprint with a real finding on that line.
  return { finding: { ...describe(claim, patch, line, claim.evidence), severity: "info", unverified: true }, patch };
}

function describe(claim: Claim, patch: FilePatch | undefined, line: number, code: string): Finding {
  const { severity, rule_id, title, description, suggestion } = claim;
  const file = patch?.path ?? claim.file;
  const language = languageOf(file);
  const fingerprint = codeFingerprint(file, rule_id, code);
  return { severity, file, line, rule_id, fingerprint, title, description, suggestion, ...(language && { language }) };
}

function lastLineOfHunk(patch: FilePatch, { lines, lineEnd }: QuoteMatch): number {
  const last = patch.hunks.find((hunk) => hunk.some((line) => line === lines.at(-1)))?.at(-1);
  return last ? lineNumber(patch, last) : lineEnd;
}

const LANGUAGES: Readonly<Record<string, RegExp>> = {
  typescript: /^\.[cm]?tsx?$/,
  javascript: /^\.[cm]?jsx?$/,
  python: /^\.pyi?$/,
  ruby: /^\.rb$/,
  rust: /^\.rs$/,
  kotlin: /^\.kts?$/,
  csharp: /^\.cs$/,
  cpp: /^\.(cc|cpp|hpp)$/,
  yaml: /^\.ya?ml$/,
};

/** As Markdown code fences name it, which for most languages is the extension. */
function languageOf(file: string): string | undefined {
  const extension = path.posix.extname(file).toLowerCase();
  return Object.keys(LANGUAGES).find((name) => LANGUAGES[name]?.test(extension)) ?? /^\.(\w+)$/.exec(extension)?.[1];
}
