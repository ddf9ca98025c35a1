// One pass for the words that announce a secret whose own look says nothing, as a password's does not.
import type { Candidate } from "../candidate.ts";
import { judgeAll } from "../judge/judge.ts";
import { PASSWORD_CLUES } from "../judge/languages.ts";
import { once } from "../once.ts";
import { before, NEARBY, type Passage } from "../passage.ts";
import { readAroundKey, readAroundPassword } from "../structure/around-name.ts";
import { CALL_CLUES, readCall, readCallToAddress } from "../structure/calls.ts";
import type { Reader } from "../structure/field.ts";
import { readKubernetesSecret } from "../structure/kubernetes.ts";
import { LONGEST_BLOCK } from "../structure/outline.ts";
import { phrases, readPhrase } from "../structure/phrases.ts";
import { readBareLogin, readUrlKey, readUrlPassword } from "../structure/urls.ts";
import { LONGEST_KEY, matchArmouredKey, matchPuttyKey } from "./armoured-keys.ts";
import { crowdFilter } from "./crowd.ts";
import { matchMnemonic } from "./mnemonic.ts";
import { wordSearch } from "./word-search.ts";

/** A word is cut to its rarer end where that helps the search: "ecret" for "secret". */
const readers = (): (readonly [words: readonly string[], read: Reader])[] => [
  [["pass", "pwd", "psw", "_pw", "rootpw", "bindpw", "clave", "ecret"], readAroundPassword],
  [Buffer.from(PASSWORD_CLUES).toString("latin1").split(" "), readAroundPassword],
  [["oken", "key", "psk", "_salt", "auth", "creden", "bearer"], readAroundKey],
  [CALL_CLUES, readCall],
  [["ecret"], readKubernetesSecret],
  [["://"], readUrlPassword],
  [["://"], readUrlKey],
  [["://"], readCallToAddress],
  [["@tcp(", "@unix("], readBareLogin],
  ...phrases().map(
    (phrase) => [phrase.clues, (passage: Passage, at: number) => readPhrase(passage, phrase, at)] as const,
  ),
];

/** Looks at the text where its clue stands. */
type Follower = (passage: Passage, at: number) => readonly Candidate[] | Candidate | undefined;

/** These know a secret by its own shape, so they need no judge. */
const MATCHERS: readonly (readonly [words: readonly string[], match: Follower])[] = [
  [["key"], matchArmouredKey],
  [["-lines"], matchPuttyKey],
  [["monic"], matchMnemonic],
];

const judged =
  (read: Reader): Follower =>
  (passage, at) => {
    const fields = read(passage, at);
    return fields.length === 0 ? undefined : judgeAll(passage, fields);
  };

const followersByWord = once(() => {
  const followers = new Map<string, Follower[]>();
  for (const [words, follow] of [...readers().map(([words, read]) => [words, judged(read)] as const), ...MATCHERS]) {
    for (const word of words) followers.set(word, [...(followers.get(word) ?? []), follow]);
  }
  return followers;
});
const smallSearch = once(() => wordSearch([...followersByWord().keys()], false));
const bulkSearch = once(() => wordSearch([...followersByWord().keys()], true));

export function findByClues(passage: Passage, isBulk: boolean): Candidate[] {
  const [followers, search] = [followersByWord(), isBulk ? bulkSearch() : smallSearch()];
  const candidates: Candidate[] = [];
  const from = Math.max(0, passage.from - (mayBeginInsideKey(passage) ? LONGEST_KEY : LONGEST_BLOCK));
  const isWorthFollowing = crowdFilter(passage.text);
  search(passage, from, passage.to + NEARBY, (word, at) => {
    if (!isWorthFollowing(at)) return;
    for (const follow of followers.get(word) ?? []) {
      const found = follow(passage, at);
      if (found !== undefined) candidates.push(...("rating" in found ? [found] : found));
    }
  });
  return candidates;
}

/** Whether the sought text may continue a key or a manifest, whose clue would then be far back. */
function mayBeginInsideKey({ text, from, place }: Passage): boolean {
  if (from <= LONGEST_BLOCK) return false;
  return /(?<!lock)\.ya?ml$/.test(place.path) || /(?<![\w+/-])[A-Za-z\d+/]{60}/.test(before(text, from));
}
