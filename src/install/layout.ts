// Where the parts of an installation live. The scripts in hooks/ spell the same paths. See adr/0020.
import path from "node:path";
import { type Repository, stateDir } from "../git/repository.ts";

export const GATED_HOOKS = ["pre-commit", "pre-push", "pre-receive"] as const;

export type GatedHook = (typeof GATED_HOOKS)[number];

/** Everyday hooks of a clone: the ones that husky runs, and that a redirect hands over even before they exist. */
export const CLIENT_HOOKS: readonly string[] = [
  "applypatch-msg",
  "commit-msg",
  "post-applypatch",
  "post-checkout",
  "post-commit",
  "post-merge",
  "post-rewrite",
  "pre-applypatch",
  "pre-auto-gc",
  "pre-commit",
  "pre-merge-commit",
  "pre-push",
  "pre-rebase",
  "prepare-commit-msg",
];

/** The rest of githooks(5). Some run many times in one command, and some change what git does just by existing. */
const OTHER_HOOKS = [
  "p4-changelist",
  "p4-post-changelist",
  "p4-pre-submit",
  "p4-prepare-changelist",
  "post-index-change",
  "post-receive",
  "post-update",
  "pre-receive",
  "proc-receive",
  "push-to-checkout",
  "reference-transaction",
  "sendemail-validate",
  "update",
];

export const ALL_HOOKS: readonly string[] = [...CLIENT_HOOKS, ...OTHER_HOOKS];

export function defaultHooks(repository: Repository): GatedHook[] {
  return repository.bare ? ["pre-receive"] : ["pre-commit", "pre-push"];
}

export function layout(repository: Repository) {
  const state = stateDir(repository);
  return {
    state,
    /** Where git looks when `core.hooksPath` is not set. */
    hooks: path.join(repository.commonDir, "hooks"),
    /** The hooks that ours replaced. A sibling of `hooks`, so that their relative paths and links still hold. */
    keptHooks: path.join(repository.commonDir, "hooks.before-commitbrief"),
    bin: path.join(state, "bin"),
    launcher: path.join(state, "bin", "commitbrief"),
    hookBeforeHusky: path.join(state, "bin", "hook-before-husky"),
    programs: path.join(state, "program"),
    redirectedHooks: path.join(state, "hooks"),
    redirectConfig: path.join(state, "redirect"),
    record: path.join(state, "install.json"),
  };
}

/** A path as the user would type it at the top of the work tree. */
export function shown(repository: Repository, file: string): string {
  const relative = path.relative(repository.root, file);
  return withSlashes(relative.startsWith("..") ? file : relative || ".");
}

/** git and its sh take forward slashes on Windows too. */
export function withSlashes(file: string): string {
  return file.replaceAll(path.sep, "/");
}
