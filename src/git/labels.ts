// The names that point at commits, for a reader.
import { groupBy } from "../support/group-by.ts";
import { type GitContext, gitFailure, tryGit } from "./run.ts";

export interface Label {
  /** `current` is the branch that is checked out, and `detached` a HEAD that is on none. */
  readonly kind: "current" | "detached" | "branch" | "remote" | "tag";
  /** Short, as in `origin/main`. As git has it: mask it and make it printable before showing it. */
  readonly name: string;
  readonly commit: string;
}

/** By commit id. HEAD comes first, then branches, remote branches and tags. */
export type Labels = ReadonlyMap<string, readonly Label[]>;

const KINDS: Readonly<Record<string, Label["kind"]>> = { heads: "branch", remotes: "remote", tags: "tag" };
/** An annotated tag is listed twice, the second time with `^{}` and the commit's id. */
const LISTED_REF = /^(\w+) (?:HEAD|refs\/(heads|remotes|tags)\/([^^]+)(?:\^\{\})?)$/;

export async function listLabels(context: GitContext): Promise<Labels> {
  const args = ["show-ref", "--head", "--dereference"];
  const listing = await tryGit(context, args);
  // It exits 1 when there is no ref.
  if (listing.status !== 0 && listing.status !== 1) throw gitFailure(args, listing);
  const current = await tryGit(context, ["symbolic-ref", "-q", "HEAD"]);
  const branch = current.stdout.toString().replace(/^refs\/heads\/|\n$/g, "");

  const labels = `${listing.stdout}`.split("\n").flatMap((line): Label[] => {
    const [, commit, folder = "", name = branch || "HEAD"] = LISTED_REF.exec(line) ?? [];
    const kind = KINDS[folder] ?? (branch ? "current" : "detached");
    const isRepeat = (kind === "branch" && name === branch) || (kind === "remote" && name.endsWith("/HEAD"));
    return commit === undefined || isRepeat ? [] : [{ kind, name, commit }];
  });
  return groupBy(labels, ({ commit }) => commit);
}
