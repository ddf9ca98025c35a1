// Finds the secrets that a change adds, and masks all secrets in it. Whole files are read, not hunks, since a key's
// body is only a secret by the header above it, and that may be far from the changed lines.
import { allowanceMatcher } from "../../audit/allowances.ts";
import type { Config } from "../../config/config.ts";
import type { Finding } from "../../findings/finding.ts";
import { MASK } from "../../leaks/mask.ts";
import { createScanner, type Leak, leakFinding, type Scanner } from "../../leaks/scanner.ts";
import { escapeRegExp } from "../../support/pattern.ts";
import { attributed } from "../placed.ts";
import { addedLines, type DiffLine, type FilePatch } from "./patch.ts";

/** A shorter value could be an ordinary word, so it is masked only where the scanner finds it. */
const TELLING_LENGTH = 8;

/** Hides the secrets in any text: a path, the rules, a reply. */
export type Mask = (text: string, path?: string) => string;

export interface Screened {
  /** Safe to send, store and show. */
  readonly patches: readonly FilePatch[];
  readonly mask: Mask;
  /** The secrets in added lines that nothing excuses. */
  readonly secrets: readonly Finding[];
  /** Secrets in added lines that a comment or an allowance covers. */
  readonly excused: number;
}

interface Side {
  /** The very same list when there is nothing to mask. */
  readonly masked: readonly string[];
  readonly leaks: readonly Leak[];
  readonly values: readonly string[];
}

export function screen(patches: readonly FilePatch[], guard: Config["guard"]): Screened {
  const scanner = createScanner({ patterns: guard.secret_patterns });
  const scanned = patches.map((patch) => ({
    patch,
    before: scanSide(scanner, patch.before, patch.oldPath ?? patch.path),
    after: scanSide(scanner, patch.after, patch.path),
  }));
  const hideKnown = knownValueMask(scanned.flatMap(({ before, after }) => [...before.values, ...after.values]));
  const mask: Mask = (text, path = "") => {
    const masked = scanner.mask(text, path);
    return hideKnown ? hideKnown(masked) : masked;
  };
  const linesOf = ({ masked }: Side): readonly string[] => (hideKnown ? masked.map(hideKnown) : masked);
  const isAllowed = allowanceMatcher(guard.secret_allow);

  const secrets: Finding[] = [];
  let excused = 0;
  const masked = scanned.map(({ patch, before, after }) => {
    const safe = maskNames(maskLines(patch, linesOf(before), linesOf(after)), mask);
    for (const leak of leaksAdded(patch, after.leaks)) {
      const finding = leakFinding(leak, patch.path);
      if (leak.excused || isAllowed(finding)) excused += 1;
      else secrets.push(attributed({ finding: { ...finding, file: safe.path }, patch: safe }));
    }
    return safe;
  });
  return { patches: masked, mask, secrets, excused };
}

function scanSide(scanner: Scanner, lines: readonly string[], path: string): Side {
  const text = lines.join("\n");
  const masked = text === "" ? text : scanner.mask(text, path);
  if (masked === text) return { masked: lines, leaks: [], values: [] };
  const bytes = Buffer.from(text);
  const leaks = scanner.scan(bytes, path).filter(({ severity }) => severity !== "info");
  const values = leaks.flatMap(({ start, end }) => bytes.toString("utf8", start, end).split("\n"));
  return { masked: masked.split("\n"), leaks, values };
}

/** A password is known by the name that it is assigned to. Its value is a secret in other places too. */
function knownValueMask(values: readonly string[]): ((text: string) => string) | undefined {
  const telling = values
    .map((value) => value.trim())
    .filter((value) => value.length >= TELLING_LENGTH && !value.startsWith("-----"));
  if (telling.length === 0) return undefined;
  const longestFirst = [...new Set(telling)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
  return (text) => text.replace(pattern, MASK);
}

function leaksAdded(patch: FilePatch, leaks: readonly Leak[]): Leak[] {
  const added = leaks.length > 0 ? addedLines(patch) : new Set<number>();
  return leaks.filter(({ line, lineEnd = line }) =>
    Array.from({ length: lineEnd - line + 1 }, (_, offset) => line + offset).some((number) => added.has(number)),
  );
}

function maskNames(patch: FilePatch, mask: Mask): FilePatch {
  const { path, oldPath, commit } = patch;
  return {
    ...patch,
    path: mask(path),
    oldPath: oldPath && mask(oldPath),
    commit: commit && { ...commit, author: mask(commit.author) },
  };
}

function maskLines(patch: FilePatch, before: readonly string[], maskedAfter: readonly string[]): FilePatch {
  if (before === patch.before && maskedAfter === patch.after) return patch;
  const after = [...maskedAfter];
  const maskLine = (line: DiffLine): DiffLine => {
    const [oldIndex, newIndex] = [line.oldLine - 1, line.newLine - 1];
    // An unchanged line may be a secret in the old file alone: when the change removed the header above it.
    const wasSecret = line.kind === "context" && before[oldIndex] !== patch.before[oldIndex];
    if (wasSecret && after[newIndex] === line.text) after[newIndex] = before[oldIndex] ?? MASK;
    return { ...line, text: (line.kind === "removed" ? before[oldIndex] : after[newIndex]) ?? MASK };
  };
  return { ...patch, hunks: patch.hunks.map((hunk) => hunk.map(maskLine)), before, after };
}
