import { compareSeverity, type Severity } from "../findings/severity.ts";
import type { Allowlisted } from "../policy/allowlists.ts";
import type { Passage, Span } from "./passage.ts";

/** A `harmless` value, such as a publishable key, is not reported, and silences weaker claims about it. */
export type Rating = Severity | "harmless";

/** What a candidate rests on, from the strongest down: the user's word, the value's own shape, or the text around it. */
const BASES = ["custom", "shape", "context"] as const;

/** A value that a finder recognised. */
export interface Candidate extends Span {
  pattern: string;
  rating: Rating;
  basis: (typeof BASES)[number];
  /** What matched as well and has a claim to be named. */
  others?: Candidate[];
  /** For one of the user's patterns: what excuses it, and how many lines above the secret its match starts. */
  custom?: { allowlisted: Allowlisted[]; linesAbove: number };
}

export type Finder = (passage: Passage) => Candidate[];

export function blocks(rating: Rating): boolean {
  return rating !== "info" && rating !== "harmless";
}

/** One candidate for each secret, in order: of those that overlap, the best informed. */
export function mergeOverlaps(candidates: readonly Candidate[]): Candidate[] {
  const merged: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last === undefined || candidate.start >= last.end) merged.push(candidate);
    else
      merged[merged.length - 1] =
        compareCandidates(last, candidate) <= 0 ? absorb(last, candidate) : absorb(candidate, last);
  }
  return merged;
}

/** Sorts the better candidate first. */
function compareCandidates(a: Candidate, b: Candidate): number {
  // A sample inside a longer value says nothing of the rest of that value.
  const blocking = Number(blocks(b.rating)) - Number(blocks(a.rating));
  if (blocking !== 0 && (blocking < 0 ? length(a) > 2 * length(b) : length(b) > 2 * length(a))) return blocking;
  // Of two readings of one value the shorter gives the fingerprint, however the longer is rated. Both are masked.
  const isSameValue = a.start === b.start && a.pattern === b.pattern && a.basis === "context" && b.basis === "context";
  if (isSameValue && blocks(a.rating) && blocks(b.rating) && a.end !== b.end) return a.end - b.end;
  return BASES.indexOf(a.basis) - BASES.indexOf(b.basis) || compareRatings(a.rating, b.rating) || length(a) - length(b);
}

function compareRatings(a: Rating, b: Rating): number {
  if (a === "harmless" || b === "harmless") return Number(a === "harmless") - Number(b === "harmless");
  return compareSeverity(a, b);
}

function absorb(best: Candidate, other: Candidate): Candidate {
  if (best.basis !== "custom" || other.basis === "context" || !blocks(other.rating)) return best;
  return { ...best, others: [...(best.others ?? []), other, ...(other.others ?? [])] };
}

function length({ start, end }: Span): number {
  return end - start;
}
