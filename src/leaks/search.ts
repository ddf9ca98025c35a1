// Runs every finder over one passage.

import { blocks, type Candidate, type Finder } from "./candidate.ts";
import { matchEncoded, matchEscaped, searchCarrier } from "./finders/carriers.ts";
import { findByClues } from "./finders/clues.ts";
import { findNamedValue } from "./finders/named-values.ts";
import { findRuns, SHORTEST_RUN } from "./finders/runs.ts";
import { findTokens } from "./finders/tokens.ts";
import { findInViews } from "./finders/views.ts";
import { matchesAt, type Passage, type Span } from "./passage.ts";

/** How many encodings may be wrapped around a secret. */
const DEEPEST = 3;

export interface SearchOptions {
  /** Finds the user's patterns. */
  findCustom: Finder;
  /** Chooses byte loops over regular expressions. Both find the same; see adr/0010. */
  isBulk: boolean;
}

/** Every claim about the passage; several may concern one value. */
export function search(passage: Passage, options: SearchOptions, depth = 0): Candidate[] {
  const searchInside: Finder = (inner) => (depth < DEEPEST ? search(inner, options, depth + 1) : []);
  const found = [
    ...options.findCustom(passage),
    ...findByClues(passage, options.isBulk),
    ...findInRuns(passage, findRuns(passage, options.isBulk), searchInside),
  ];
  const inViews = findInViews(passage, searchInside);
  if (inViews.length === 0) return found;
  // A view only adds: what blocks as it is written keeps its span, and so its fingerprint.
  const isTaken = new Uint8Array(passage.bytes.length);
  for (const { start, end, rating } of found) if (blocks(rating)) isTaken.fill(1, start, end);
  return [...found, ...inViews.filter(({ start, end }) => isTaken[start] === 0 && isTaken[end - 1] === 0)];
}

/** A third of a lock file. */
function isIntegrityHash(text: string, { start, end }: Span): boolean {
  return end - start === 95 && text.startsWith("sha512-", start) && text.endsWith("==", end);
}

function findInRuns(passage: Passage, runs: readonly Span[], searchInside: Finder): Candidate[] {
  const candidates: Candidate[] = [];
  let decodedUpTo = 0;
  for (const run of runs) {
    if (isIntegrityHash(passage.text, run)) continue;
    candidates.push(...findTokens(passage, run));
    for (const start of valueStarts(passage, run)) {
      candidates.push(...findNamedValue(passage, { start, end: run.end }));
      const encoded = start < decodedUpTo ? undefined : matchEncoded(passage, start);
      if (encoded === undefined) continue;
      candidates.push(...searchCarrier(passage, encoded, searchInside));
      decodedUpTo = encoded.end;
    }
    const escaped = matchEscaped(passage, run);
    if (escaped !== undefined) candidates.push(...searchCarrier(passage, escaped, searchInside));
  }
  return candidates;
}

/** What lock files, data and code are full of: addresses, paths, calls, versions, numbers and labelled hashes. */
const NO_VALUE =
  /\/\/|\.\.?\/|https?:|\w{1,40}\.[\w.]{1,60}\(|v\d+\.\d|-?\d+\.\d+(?![\w.])|(?:sha\d+|h1)[:-]|(?<=(?:sha\d{1,3}|h1):)/y;
/** Each start reads the rest of the run, so their number must not grow with it. */
const MOST_FIELDS = 8;
const [COLON, EQUALS] = [0x3a, 0x3d];

/** Where a value may begin in a run: at its start, and after each `=` or `:`. */
function valueStarts({ bytes, text }: Passage, { start, end }: Span): number[] {
  const starts: number[] = [];
  for (let at = start; at <= end - SHORTEST_RUN && starts.length < MOST_FIELDS; at++) {
    const previous = bytes[at - 1];
    if ((at === start || previous === COLON || previous === EQUALS) && !matchesAt(NO_VALUE, text, at)) starts.push(at);
  }
  return starts;
}
