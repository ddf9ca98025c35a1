// One pass for the words that announce a secret whose own look says nothing, as a password's does not.
import { judgeAssignment } from "../assignments/judge.ts";
import { assignmentFrom } from "../assignments/syntax.ts";
import type { Candidate } from "../candidate.ts";
import { once } from "../once.ts";
import { before, NEARBY, type Passage } from "../passage.ts";
import { LONGEST_KEY, matchArmouredKey, matchPuttyKey } from "./armoured-keys.ts";
import { matchKubernetesSecret } from "./kubernetes.ts";
import { matchMnemonic } from "./mnemonic.ts";
import { matchPhrase, PHRASES } from "./phrases.ts";
import { matchGoDataSource, matchUrlPassword } from "./urls.ts";
import { wordSearch } from "./word-search.ts";

/** Looks at the text where its clue stands. */
type Follower = (passage: Passage, at: number) => Candidate | Candidate[] | undefined;

const ANY_VALUE = /[^\s"']{4}/y;
/** Most of what is called a key or a token is a word, and is turned down here at a glance. */
const MORE_THAN_WORDS = /(?=[^\s"']{8})[A-Za-z_./:-]{0,64}[^\s"'`A-Za-z_./:,;()[\]<>{}-]/y;

const partOfName =
  (promising: RegExp): Follower =>
  (passage, at) => {
    const assignment = assignmentFrom(passage.text, at, promising);
    return assignment && judgeAssignment(passage, assignment);
  };

/** A word is cut to its rarer end where that helps the search: "ecret" for "secret". */
const CLUES: readonly (readonly [words: readonly string[], follow: Follower])[] = [
  [["pass", "pwd", "psw", "_pw"], partOfName(ANY_VALUE)],
  [["ecret", "oken", "key", "psk"], partOfName(MORE_THAN_WORDS)],
  [["key"], matchArmouredKey],
  [["-lines"], matchPuttyKey],
  [["ecret"], matchKubernetesSecret],
  [["monic"], matchMnemonic],
  [["://"], matchUrlPassword],
  [["@tcp("], matchGoDataSource],
  ...PHRASES.map(
    (phrase) => [phrase.clues, (passage: Passage, at: number) => matchPhrase(passage, phrase, at)] as const,
  ),
];

const index = once(() => {
  const followers = new Map<string, Follower[]>();
  for (const [words, follow] of CLUES) {
    for (const word of words) followers.set(word, [...(followers.get(word) ?? []), follow]);
  }
  return { followers, search: wordSearch([...followers.keys()]) };
});

export function findByClues(passage: Passage): Candidate[] {
  const { followers, search } = index();
  const candidates: Candidate[] = [];
  const from = Math.max(0, passage.from - (mayBeginInsideBlock(passage) ? LONGEST_KEY : NEARBY));
  search(passage, from, passage.to + NEARBY, (word, at) => {
    for (const follow of followers.get(word) ?? []) {
      const found = follow(passage, at);
      if (found !== undefined) candidates.push(...[found].flat());
    }
  });
  return candidates;
}

/** Whether the sought text may continue a key or a manifest, whose clue would then be far back. */
function mayBeginInsideBlock({ text, from, place }: Passage): boolean {
  if (from <= NEARBY) return false;
  return /(?<!lock)\.ya?ml$/.test(place.path) || /(?<![\w+/-])[A-Za-z\d+/]{60}/.test(before(text, from));
}
