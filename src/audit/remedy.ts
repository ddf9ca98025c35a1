// What to do about a secret that an audit found: where to revoke it, and the rewrite of history that fits.
import type { Commit } from "../git/commits.ts";
import type { NamedCommit } from "../git/reach.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { shellWord } from "../support/shell.ts";
import { printableLine } from "../support/text.ts";
import { revokePage } from "./revoke-pages.ts";
import type { Occurrence } from "./scan.ts";
import type { SecretPlace } from "./secret-places.ts";
import { commitsOf } from "./spread.ts";

export interface Exposure {
  readonly places: readonly SecretPlace[];
  readonly refs: readonly NamedCommit[];
  readonly isPushed: boolean;
}

export interface History {
  /** Those that were scanned, newest first. */
  readonly commits: ReadonlyMap<string, Commit>;
  readonly head: string | undefined;
}

export const MOST_ARGUMENTS = 5;

/** One step a line, with commands in backticks. */
export function remedy(exposure: Exposure, history: History, scanner: Scanner): string {
  const { places, isPushed } = exposure;
  const page = revokePage(places.flatMap(({ leak }) => leak.patterns));
  // No full stop follows an address, where it would be copied with it.
  const revoke = page ? `revoke it at ${page}` : "revoke it or change it.";
  if (places.every(({ added }) => added.length === 0)) {
    return `Read it from the environment or a secret store. If it has been pushed or shared, ${revoke}`;
  }
  if (!isPushed) {
    const rewrite = rewriteUnpushed(exposure, history, scanner);
    return [`Unless you are sure that it never left this machine, ${revoke}`, ...rewrite].join("\n");
  }
  return [
    `It has been pushed, so first ${revoke}`,
    ...(places.some(({ present }) => present.length > 0) ? ["Take it out of the file."] : []),
    "Then accept the dead value with `commitbrief allow`, or erase it from history in a fresh clone and force-push:",
    ...filterRepo(places, scanner),
  ].join("\n");
}

function rewriteUnpushed({ places, refs }: Exposure, { commits, head }: History, scanner: Scanner): string[] {
  const [ref, ...otherRefs] = refs;
  if (otherRefs.length > 0 || ref?.kind === "tag") {
    const names = commandArguments(
      refs.map(({ name }) => name),
      "REF...",
      scanner,
    );
    return [
      "Before you push, erase it from every ref that reaches it:",
      ...filterRepo(places, scanner, ` --force --refs ${names}`),
    ];
  }
  const guilty = new Set(places.flatMap(commitsOf));
  if (guilty.size === 1 && guilty.has(head ?? "")) {
    return ["Before you push, take it out, stage the fix and amend the last commit:", "`git commit --amend`"];
  }
  const branch = ref && ref.commit !== head ? ` ${commandArguments([ref.name], "BRANCH", scanner)}` : "";
  const rewritten = commitsFromOldest(guilty, [...commits.values()].reverse());
  return [
    'Before you push, mark each commit that adds it "edit", and take it out where git stops:',
    `\`${rebaseCommand([...rewritten.values()])}${branch}\``,
  ];
}

/** `git filter-repo` has an option for each part of a commit. It replaces no text in a binary file such as an archive. */
function filterRepo(places: readonly SecretPlace[], scanner: Scanner, scope = ""): string[] {
  const occurrences = places.flatMap(({ added }) => added);
  const isDropped = ({ part, member, leak }: Occurrence): boolean =>
    part === "file name" || member !== undefined || leak.lineEnd !== undefined;
  const dropped = [...new Set(occurrences.filter(isDropped).map(({ file }) => file))];
  const replacing = new Set(occurrences.filter((occurrence) => !isDropped(occurrence)).map(({ part }) => part));
  const options = [
    dropped.length > 0 && `--invert-paths --path ${commandArguments(dropped, "FILE", scanner, " --path ")}`,
    replacing.has("content") && "--replace-text ../secret.txt",
    replacing.has("commit message") && "--replace-message ../secret.txt",
    replacing.has("commit author") && "--mailmap ../mailmap",
  ];
  const command = `git filter-repo ${options.filter(Boolean).join(" ")}${scope}`;
  return [
    `\`${command}\``,
    ...(command.includes("../secret.txt") ? ["Put the value, and nothing else, in ../secret.txt first."] : []),
    ...(dropped.length > 0 ? ["That drops the whole file from history, so keep a copy."] : []),
  ];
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
  const base = oldest?.parents.length ? `${oldest.id.slice(0, 10)}~` : "--root";
  return `git rebase --interactive ${hasMerges ? "--rebase-merges " : ""}${base}`;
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
