// What to do about a secret, for the very situation in which a hook met it.
import path from "node:path";
import { commandArguments, commitsFromOldest, MOST_ARGUMENTS, rebaseCommand } from "../audit/remedy.ts";
import type { Occurrence } from "../audit/scan.ts";
import type { FileChange } from "../git/changes.ts";
import type { Commit } from "../git/commits.ts";
import type { Outgoing } from "../git/outgoing.ts";
import { headCommit } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { mergeHeads } from "../git/staged.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { readOptionalFile } from "../support/files.ts";

export type Situation =
  { readonly action: "commit"; readonly changes: readonly FileChange[] } | { readonly action: "scan" } | PushSituation;

interface PushSituation {
  readonly action: "push" | "receive";
  readonly outgoing: Outgoing;
  /** The remote has moved since the last fetch. */
  readonly isStale?: boolean;
}

export async function nextSteps(
  repository: Repository,
  scanner: Scanner,
  occurrences: readonly Occurrence[],
  situation: Situation,
): Promise<string> {
  if (situation.action === "scan") return "Take the secret out. `commitbrief leaks` tells whether it was ever pushed.";
  const words = (names: readonly string[], placeholder: string): string =>
    commandArguments(names, placeholder, scanner);
  const context = { repository, scanner, occurrences, words };
  const lines =
    situation.action === "commit" ? beforeCommit(context, situation.changes) : await beforePush(context, situation);
  return lines.join("\n");
}

interface Context {
  readonly repository: Repository;
  readonly scanner: Scanner;
  readonly occurrences: readonly Occurrence[];
  readonly words: (names: readonly string[], placeholder: string) => string;
}

function beforeCommit(context: Context, changes: readonly FileChange[]): string[] {
  const { repository, occurrences, words } = context;
  const files = new Set(occurrences.map(({ file }) => file));
  const named = words([...files], "FILE...");
  const hasArchive = occurrences.some(({ member }) => member !== undefined);
  const where = repository.env.GIT_PREFIX ? " (from the repository's root)" : "";

  if (occurrences.every(({ part }) => part === "file name"))
    return ["Rename the file with `git mv`, and commit again."];
  // `git commit -a` and `git commit PATH` take the working copy, through a temporary index.
  if (repository.env.GIT_INDEX_FILE?.endsWith(".lock")) return ["Take the secret out of the file, and commit again."];
  if (!hasArchive && files.size <= MOST_ARGUMENTS && isGoneFromDisk(context, files)) {
    return [
      `The working copy no longer has it, but the staged version does. Stage the fix${where}:`,
      `    git add -- ${named}`,
    ];
  }
  const fix = [
    `Take the secret out, ${hasArchive ? "pack the archive anew, " : ""}and stage the file again${where}:`,
    `    git add -- ${named}`,
  ];
  // Unstaging in a merge would drop the other side's work.
  if (mergeHeads(repository).length > 0) return fix;
  const areNew = changes.every(({ path, oldBlob }) => !files.has(path) || oldBlob === undefined);
  return areNew
    ? [...fix, "or keep the file out of git, and list it in .gitignore:", `    git rm --cached --force -- ${named}`]
    : [...fix, "or leave the file out of this commit:", `    git restore --staged -- ${named}`];
}

function isGoneFromDisk({ repository, scanner, occurrences }: Context, files: ReadonlySet<string>): boolean {
  const staged = new Set(occurrences.map(({ leak }) => leak.digest));
  return [...files].every((file) => {
    const content = readIfSmall(path.join(repository.root, file));
    return content && scanner.scan(content, file).every(({ digest, excused }) => excused || !staged.has(digest));
  });
}

function readIfSmall(file: string): Buffer | undefined {
  try {
    return readOptionalFile(file);
  } catch {
    return undefined; // It would only have chosen the wording.
  }
}

async function beforePush(context: Context, situation: PushSituation): Promise<string[]> {
  const { occurrences, words } = context;
  const refsWith = (wanted: Occurrence["part"]): string[] => [
    ...new Set(occurrences.filter(({ part }) => part === wanted).map(({ file }) => file.replace("refs/tags/", ""))),
  ];
  const rewritten = commitsFromOldest(new Set(occurrences.map(({ commit }) => commit)), situation.outgoing.commits);
  const movedTags = situation.outgoing.tips
    .filter(({ ref, target }) => ref.startsWith("refs/tags/") && rewritten.has(target.id))
    .map(({ ref }) => ref.replace("refs/tags/", ""));
  const retag = (tag: string): string => {
    const commit = movedTags.includes(tag) ? "NEW_COMMIT" : words([`${tag}^{}`], "TAG^{}");
    return `    git tag --force --annotate ${words([tag], "TAG")} ${commit}`;
  };
  const tags = refsWith("tag message").slice(0, MOST_ARGUMENTS);
  const isInLooseObject = occurrences.some(({ part, commit }) => part === "content" && commit === undefined);
  return [
    ...(await rewriteCommits(context, situation.action, rewritten)),
    ...(movedTags.length > 0 ? ["A tag stays on the old commit until you make it again with `git tag --force`."] : []),
    ...(tags.length > 0 ? ["Make the tag again, with the secret out of its message:", ...tags.map(retag)] : []),
    ...(refsWith("commit author").length > 0
      ? ["Correct user.name and user.email, and amend with --reset-author."]
      : []),
    ...(refsWith("ref name").length > 0 ? ["Push it under another name."] : []),
    ...(isInLooseObject ? ["A pushed tag points straight at that content. Leave the tag out of the push."] : []),
    situation.action === "receive"
      ? "Then rotate the secret: it has reached this server."
      : "Nothing was sent. Rotate the secret unless you are sure that it never left this machine.",
    ...(situation.isStale
      ? ["The remote has moved since your last fetch. If it has these commits, `git fetch` first."]
      : []),
  ];
}

async function rewriteCommits(
  { repository, occurrences }: Context,
  action: PushSituation["action"],
  later: ReadonlyMap<string, Commit>,
): Promise<string[]> {
  const [oldest] = later.values();
  if (!oldest) return [];
  const head = action === "push" ? await headCommit(repository) : undefined;
  const onlyMessages = occurrences.every(({ part, commit }) => commit === undefined || part === "commit message");

  if (oldest.id === head && later.size === 1) {
    return onlyMessages
      ? ["Take the secret out of the last commit's message:", "    git commit --amend"]
      : ["Take the secret out, stage the fix, and put it into the last commit:", "    git commit --amend"];
  }
  const isCheckedOut = action === "receive" || later.has(head ?? "");
  return [
    "A later commit cannot take a secret out of history, so rewrite each commit named above.",
    `${isCheckedOut ? "Run" : "Switch to its branch, run"} this, and mark the commit "${onlyMessages ? "reword" : "edit"}":`,
    `    ${rebaseCommand([...later.values()])}`,
    ...(onlyMessages
      ? []
      : [
          "Where it stops, take the secret out, stage the fix, and run:",
          "    git commit --amend && git rebase --continue",
        ]),
  ];
}
