// Runs every finder over one passage.
import { findInWideText, matchEncoded, matchEscaped, type Search, searchCarrier } from "./finders/carriers.ts";
import { findByClues } from "./finders/clues.ts";
import { findKubernetesSecrets } from "./finders/files.ts";
import { matchNamedValue } from "./finders/named-values.ts";
import { matchBasicCredentials } from "./finders/phrases.ts";
import { findArmouredKeys, matchKeyContainer } from "./finders/private-keys.ts";
import { findRuns, SHORTEST_RUN } from "./finders/runs.ts";
import { findTokens } from "./finders/tokens.ts";
import { findUrlPasswords } from "./finders/urls.ts";
import type { Hit } from "./hit.ts";
import type { Passage, Span } from "./passage.ts";

/** How many encodings may be wrapped around a secret. */
const DEEPEST = 3;

/** Every claim about the passage; several may concern one value. `custom` are the user's finders. */
export function search(passage: Passage, custom: readonly Search[], depth = 0): Hit[] {
  const searchInside: Search = (inner) => (depth < DEEPEST ? search(inner, custom, depth + 1) : []);
  const hits = [...custom.flatMap((find) => find(passage)), ...findInWideText(passage, searchInside)];
  findArmouredKeys(passage, hits);
  findUrlPasswords(passage, hits);
  findKubernetesSecrets(passage, hits);
  findByClues(passage, hits);

  let decodedUpTo = 0;
  for (const run of findRuns(passage)) {
    findTokens(passage, run, hits);
    for (const start of fieldStarts(passage, run)) {
      const hit =
        matchBasicCredentials(passage, start) ?? matchKeyContainer(passage, start) ?? matchNamedValue(passage, start);
      if (hit !== undefined) hits.push(hit);
      const encoded = start < decodedUpTo ? undefined : matchEncoded(passage, start);
      if (encoded === undefined) continue;
      hits.push(...searchCarrier(passage, encoded, searchInside));
      decodedUpTo = encoded.end;
    }
    const escaped = matchEscaped(passage, run);
    if (escaped !== undefined) hits.push(...searchCarrier(passage, escaped, searchInside));
  }
  return hits;
}

/** Where a value may begin in a run: at its start, and after each `=` or `:`. */
function fieldStarts({ bytes }: Passage, { start, end }: Span): number[] {
  const starts = [start];
  for (let at = start + 1; at <= end - SHORTEST_RUN; at++) {
    if (bytes[at - 1] === 0x3d || bytes[at - 1] === 0x3a) starts.push(at);
  }
  return starts;
}
