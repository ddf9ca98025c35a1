// What to do about a secret that an audit found: where to revoke it, and the rewrite of history that fits.
import type { Commit } from "../git/commits.ts";
import type { NamedCommit } from "../git/reach.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { shellWord } from "../support/shell.ts";
import { printableLine } from "../support/text.ts";
import { revokePage } from "./revoke-pages.ts";
import type { Occurrence, Part } from "./scan.ts";
import type { SecretPlace } from "./secret-places.ts";
import { commitsOf, type Spread } from "./spread.ts";

export interface History {
  /** Those that were scanned, newest first. */
  readonly commits: ReadonlyMap<string, Commit>;
  readonly head: string | undefined;
  readonly scanner: Scanner;
}

export const MOST_ARGUMENTS = 5;

/** For the places of one value. One step a line, and each command in backticks on a line of its own. */
export function remedy(places: readonly SecretPlace[], spread: Spread, history: History): string {
  const page = revokePage(places.flatMap(({ leak }) => leak.patterns));
  const revoke = page ? `revoke it at \`${page}\`.` : "revoke it or change it.";
  if (places.every(({ added }) => added.length === 0)) {
    return `Read it from the environment or a secret store. If it has been pushed or shared, ${revoke}`;
  }
  if (!spread.isPushed) {
    const rewrite = rewriteUnpushed(places, spread.refs, history);
    return [`Unless you are sure that it never left this machine, ${revoke}`, ...rewrite].join("\n");
  }
  const isStillThere = spread.tips.length > 0 || places.some(({ present }) => present.length > 0);
  return [
    `It has been pushed, so first ${revoke}`,
    ...(isStillThere ? ["Take it out of the file."] : []),
    "Then accept the dead value with `commitbrief allow`, or erase it from history in a fresh clone and force-push.",
    ...filterRepo(places, history.scanner),
  ].join("\n");
}

function rewriteUnpushed(places: readonly SecretPlace[], refs: readonly NamedCommit[], history: History): string[] {
  const { commits, head, scanner } = history;
  const guilty = new Set(places.flatMap(commitsOf));
  const rewritten = commitsFromOldest(guilty, [...commits.values()].reverse());
  const [[oldest], [ref, ...otherRefs]] = [rewritten.values(), refs];
  if (otherRefs.length > 0 || ref?.kind === "tag") {
    const names = refs.map(({ name }) => name);
    // Older commits may be pushed. They have to keep their ids, which they would lose with their signatures.
    const kept = oldest?.parents.length ? ` ${shellWord(`^${parentOf(oldest)}`)}` : "";
    return [
      "Before you push, erase it from every ref that reaches it. Commit your work first, or it will be lost.",
      ...filterRepo(places, scanner, ` --force --refs ${commandArguments(names, "REF...", scanner)}${kept}`),
    ];
  }
  const tip = ref?.commit ?? head ?? "";
  if (ref === undefined && !rewritten.has(tip)) {
    return ["No branch or tag reaches it. If it is in a stash, drop that with `git stash drop`."];
  }
  if (guilty.size === 1 && guilty.has(tip) && tip === head) {
    return ["Before you push, take it out, stage the fix and amend the last commit:", "`git commit --amend`"];
  }
  const branch = ref && tip !== head ? ` ${commandArguments([ref.name], "BRANCH", scanner)}` : "";
  return [
    'Before you push, mark each commit that adds it "edit", and take it out where git stops:',
    `\`${rebaseCommand([...rewritten.values()])}${branch}\``,
  ];
}

/** `git filter-repo` has an option for each part of a commit. It replaces text within one line of a text file. */
function filterRepo(places: readonly SecretPlace[], scanner: Scanner, scope = ""): string[] {
  const cannotReplace = ({ part, inBinary, leak }: Occurrence): boolean =>
    part === "file name" || (part === "content" && (inBinary === true || leak.lineEnd !== undefined));
  const dropped = [...new Set(places.flatMap(({ added, paths }) => (added.some(cannotReplace) ? paths : [])))];
  const replaced = places.flatMap(({ added }) => added).filter((each) => !cannotReplace(each));
  const isIn = (wanted: Part): boolean => replaced.some(({ part }) => part === wanted);
  const options = [
    dropped.length > 0 && `--invert-paths --path ${commandArguments(dropped, "FILE", scanner, " --path ")}`,
    isIn("content") && "--replace-text ../secret.txt",
    isIn("commit message") && "--replace-message ../secret.txt",
    isIn("commit author") && "--mailmap ../mailmap",
  ];
  const preparations = [
    dropped.length > 0 && "This drops the whole file from history, so keep a copy.",
    (isIn("content") || isIn("commit message")) && "Put the value, exactly as it was committed, in ../secret.txt.",
    isIn("commit author") && "Put the right name and address in ../mailmap, as in a .mailmap file.",
  ];
  return [preparations.filter(Boolean).join(" "), `\`git filter-repo ${options.filter(Boolean).join(" ")}${scope}\``];
}

/** The oldest of the `guilty` commits, and then its descendants. `commits` has parents before children. */
export function commitsFromOldest(
  guilty: ReadonlySet<string | undefined>,
  commits: readonly Commit[],
): Map<string, Commit> {
  const oldest = commits.find(({ id }) => guilty.has(id));
  const found = new Map(oldest ? [[oldest.id, oldest]] : []);
  for (const commit of commits) if (commit.parents.some((id) => found.has(id))) found.set(commit.id, commit);
  return found;
}

/** Opens `commits`, the oldest first, for editing. */
export function rebaseCommand(commits: readonly Commit[]): string {
  const [oldest] = commits;
  const hasMerges = commits.some(({ parents }) => parents.length > 1);
  const base = oldest?.parents.length ? parentOf(oldest) : "--root";
  return `git rebase --interactive ${hasMerges ? "--rebase-merges " : ""}${base}`;
}

function parentOf({ id }: Commit): string {
  return `${id.slice(0, 10)}~`;
}

/** Names as a command's arguments, or the placeholder if they are many or cannot be typed as they are shown. */
export function commandArguments(
  names: readonly string[],
  placeholder: string,
  scanner: Scanner,
  between = " ",
): string {
  const canShow =
    names.length <= MOST_ARGUMENTS && names.every((name) => printableLine(scanner.mask(name, "")) === name);
  return canShow ? names.map(shellWord).join(between) : placeholder;
}
