// Finds cases in a repository's own history: commits that a later fix names as its cause, and presumed-clean ones.
import { loadIgnoreRules } from "../src/config/ignore-file.ts";
import { workTreeFiles } from "../src/config/project-files.ts";
import { isTestFile } from "../src/flaky/test-files.ts";
import { readBlobs } from "../src/git/blobs.ts";
import { diffChanges, type FileChange } from "../src/git/changes.ts";
import { type Commit, listCommits } from "../src/git/commits.ts";
import type { Repository } from "../src/git/repository.ts";
import { hunksBetween } from "../src/review/diff/hunks.ts";
import { splitLines } from "../src/review/diff/patch.ts";
import { decodeSource } from "../src/support/decode.ts";
import { groupBy } from "../src/support/group-by.ts";
import { matchLines } from "../src/support/match-lines.ts";
import type { Bug, Place } from "./match.ts";
import { causesNamedIn, changesNamedIn, ownPullRequest } from "./named-cause.ts";

export interface MinedCase {
  readonly name: string;
  readonly clean: boolean;
  readonly expected: readonly Bug[];
  /** The repository that holds `commit`. */
  readonly origin: string;
  readonly commit: Commit;
  readonly fixes: readonly Commit[];
}

export interface Mined {
  readonly cases: readonly MinedCase[];
  /** Regressions that cannot be scored: too large, or fixed in a file that they did not change. */
  readonly leftOut: number;
}

/** A larger commit is an import or a sweep, not a change that anyone reviews. */
const MOST_FILES = 50;
const LARGEST_FILE_BYTES = 1024 * 1024;
/** The newest commits have not had the time to be blamed. */
const SHARE_TOO_NEW = 0.1;
const SHORTEST_ID = 7;
const PROSE = /\.(?:md|mdx|rst|txt|adoc)$/i;

/** At most `most` regressions, the newest first, and as many presumed-clean commits. */
export async function mine(repository: Repository, most: number): Promise<Mined> {
  const history = await listCommits(repository, ["--date-order", "HEAD"]);
  const earlierThan = commitFinder(history);
  const blames = history.flatMap((fix) =>
    causesNamedIn(fix.message).flatMap((name) => earlierThan(fix, name).map((cause) => ({ cause, fix }))),
  );
  const whyIgnored = loadIgnoreRules(workTreeFiles(repository));
  const sourceChanges = async (commit: Commit): Promise<FileChange[]> => {
    const changes = commit.parents.length === 1 ? await changesBetween(repository, `${commit.id}^`, commit.id) : [];
    const isSource = ({ path, newBlob }: FileChange) =>
      newBlob && !whyIgnored(path) && !isTestFile(path) && !PROSE.test(path);
    return changes.length > MOST_FILES ? [] : changes.filter(isSource);
  };
  const toCase = (commit: Commit, fixes: Commit[], expected: Bug[]): MinedCase => {
    return {
      name: commit.id.slice(0, 10),
      clean: fixes.length === 0,
      expected,
      origin: repository.commonDir,
      commit,
      fixes,
    };
  };

  const regressions: MinedCase[] = [];
  let leftOut = 0;
  for (const [cause, named] of groupBy(blames, (blame) => blame.cause)) {
    if (regressions.length === most) break;
    const fixes = [...new Set(named.map(({ fix }) => fix))];
    const changes = await sourceChanges(cause);
    const [first, ...elsewhere] = (
      await Promise.all(fixes.map((fix) => linesFixed(repository, cause, changes, fix)))
    ).flat();
    if (first) regressions.push(toCase(cause, fixes, [{ ...first, elsewhere, severity: "low" }]));
    else leftOut += 1;
  }

  // A commit that a later one so much as mentions may have needed a follow-up.
  const doubted = new Set([
    ...history.flatMap((later) => changesNamedIn(later.message).flatMap((name) => earlierThan(later, name))),
    ...blames.flatMap(({ cause, fix }) => [cause, fix]),
  ]);
  const clean: MinedCase[] = [];
  for (const commit of shuffled(history.slice(Math.floor(history.length * SHARE_TOO_NEW)))) {
    if (clean.length === regressions.length) break;
    if (!doubted.has(commit) && (await sourceChanges(commit)).length > 0) clean.push(toCase(commit, [], []));
  }
  return { cases: [...regressions, ...clean], leftOut };
}

/** Looks up the one commit, older than `later`, that an id or a pull request's number stands for. */
function commitFinder(history: readonly Commit[]): (later: Commit, name: string) => Commit[] {
  const ages = new Map(history.map((commit, age) => [commit, age]));
  const byId = groupBy(history, ({ id }) => id.slice(0, SHORTEST_ID));
  const byNumber = groupBy(history, ({ message }) => ownPullRequest(message));
  return (later, name) => {
    const named =
      byNumber.get(name) ?? byId.get(name.slice(0, SHORTEST_ID))?.filter(({ id }) => id.startsWith(name)) ?? [];
    return named.length === 1 ? named.filter((commit) => (ages.get(commit) ?? 0) > (ages.get(later) ?? 0)) : [];
  };
}

/** The lines that the fix changed, as they stood in the cause's version of the files that the cause changed. */
async function linesFixed(
  repository: Repository,
  cause: Commit,
  caused: readonly FileChange[],
  fix: Commit,
): Promise<Place[]> {
  if (caused.length === 0) return [];
  const since = await changesBetween(repository, cause.id, `${fix.id}^`);
  const places: Place[][] = [];
  for (const fixed of await changesBetween(repository, `${fix.id}^`, fix.id)) {
    const nameAtFix = fixed.oldPath ?? fixed.path;
    const file = since.find(({ path }) => path === nameAtFix)?.oldPath ?? nameAtFix;
    const original = caused.find(({ path }) => path === file);
    if (!original) continue;
    const [atCause = [], before = [], after = []] = await readLines(repository, [
      original.newBlob,
      fixed.oldBlob,
      fixed.newBlob,
    ]);
    const linesAtCause = followBack(atCause, before);
    const touched = hunksBetween(before, after, { context: 0 }).flat();
    const lines = new Set(touched.map(({ oldLine }) => linesAtCause[Math.min(oldLine, before.length) - 1] ?? 1));
    places.push([...lines].map((line) => ({ file, line })));
  }
  return places.flat();
}

/** For each line of `now`, its number in `then`. One that was written since takes the place after its neighbour above. */
function followBack(then: readonly string[], now: readonly string[]): number[] {
  let above = 0;
  return Array.from(matchLines(then, now), (origin) => {
    if (origin !== -1) above = origin + 1;
    return origin === -1 ? above + 1 : above;
  });
}

function changesBetween(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  return diffChanges(repository, ["diff-tree", "-r"], [from, to]);
}

async function readLines(repository: Repository, blobs: readonly (string | undefined)[]): Promise<string[][]> {
  const contents = await readBlobs(
    repository,
    blobs.filter((blob) => blob !== undefined),
    LARGEST_FILE_BYTES,
  );
  return blobs.map((blob) => splitLines(decodeSource(contents.get(blob ?? "") ?? Buffer.alloc(0)) ?? ""));
}

/** In an order that is the same on every run, and that has nothing to do with their age. */
function shuffled(commits: readonly Commit[]): Commit[] {
  return commits.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}
