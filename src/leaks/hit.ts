import { compareSeverity, type Severity } from "../findings/severity.ts";
import type { Passage, Span } from "./passage.ts";

/** A `harmless` value, such as a publishable key, is not reported, and silences weaker claims about it. */
export type Verdict = Severity | "harmless";

/** What a hit rests on, from the strongest down: the user's word, the value's own shape, or the text around it. */
const BASES = ["custom", "shape", "context"] as const;

/** A value that a finder recognised. */
export interface Hit extends Span {
  pattern: string;
  verdict: Verdict;
  basis: (typeof BASES)[number];
  /** The patterns that matched as well and have a claim to be named. */
  others?: string[];
}

export type Finder = (passage: Passage) => Hit[];

export function blocks(verdict: Verdict): boolean {
  return verdict !== "info" && verdict !== "harmless";
}

/** One hit for each secret, in order: of those that overlap, the best informed. */
export function mergeOverlaps(hits: readonly Hit[]): Hit[] {
  const merged: Hit[] = [];
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last === undefined || hit.start >= last.end) merged.push(hit);
    else merged[merged.length - 1] = compareHits(last, hit) <= 0 ? absorb(last, hit) : absorb(hit, last);
  }
  return merged;
}

/** Sorts the better hit first. */
function compareHits(a: Hit, b: Hit): number {
  // A sample inside a longer value says nothing of the rest of that value.
  const blocking = Number(blocks(b.verdict)) - Number(blocks(a.verdict));
  if (blocking !== 0 && (blocking < 0 ? length(a) > 2 * length(b) : length(b) > 2 * length(a))) return blocking;
  return (
    BASES.indexOf(a.basis) - BASES.indexOf(b.basis) || compareVerdicts(a.verdict, b.verdict) || length(a) - length(b)
  );
}

function compareVerdicts(a: Verdict, b: Verdict): number {
  if (a === "harmless" || b === "harmless") return Number(a === "harmless") - Number(b === "harmless");
  return compareSeverity(a, b);
}

function absorb(best: Hit, other: Hit): Hit {
  if (best.basis !== "custom" || other.basis === "context" || !blocks(other.verdict)) return best;
  const others = new Set([...(best.others ?? []), other.pattern, ...(other.others ?? [])]);
  others.delete(best.pattern);
  return { ...best, others: [...others] };
}

function length({ start, end }: Span): number {
  return end - start;
}
