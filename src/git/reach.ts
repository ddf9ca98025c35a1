// Which branches and tags have a commit in their history. `git branch --contains` would walk once for each commit.
import { type GitContext, git, gitFailure, tryGit } from "./run.ts";
import { asLines } from "./stream.ts";

export interface NamedCommit {
  readonly kind: "branch" | "remote branch" | "tag";
  /** As people type it: `main`, `origin/main`, `v1.0`. */
  readonly name: string;
  readonly commit: string;
}

const KINDS = { heads: "branch", remotes: "remote branch", tags: "tag" } as const;

/** For each of `commits`, the refs that reach it: branches, then remote-tracking branches, then tags. */
export async function refsReaching(
  context: GitContext,
  commits: readonly string[],
): Promise<Map<string, NamedCommit[]>> {
  const reaching = new Map<string, NamedCommit[]>(commits.map((id) => [id, []]));
  const refs = commits.length > 0 ? await branchesAndTags(context) : [];
  if (refs.length === 0) return reaching;

  // Each ref is one bit. Children come before their parents, and hand their bits down.
  const bitsOf = new Map<string, bigint>();
  const hand = (id: string, bits: bigint): unknown => bitsOf.set(id, (bitsOf.get(id) ?? 0n) | bits);
  for (const [index, { commit }] of refs.entries()) hand(commit, 1n << BigInt(index));
  const walk = await git(context, ["rev-list", "--topo-order", "--parents", "--stdin"], asLines([...bitsOf.keys()]));
  for (const line of walk.split("\n")) {
    const [id = "", ...parents] = line.split(" ");
    const bits = bitsOf.get(id) ?? 0n;
    bitsOf.delete(id);
    for (const parent of parents) hand(parent, bits);
    if (reaching.has(id))
      reaching.set(
        id,
        refs.filter((_, index) => (bits >> BigInt(index)) & 1n),
      );
  }
  return reaching;
}

async function branchesAndTags(context: GitContext): Promise<NamedCommit[]> {
  const args = ["show-ref", "--dereference"];
  const result = await tryGit(context, args);
  // Status 1 means that there are no refs.
  if (result.status !== 0 && result.status !== 1) throw gitFailure(args, result);
  // `ID refs/tags/v1` is followed by `COMMIT refs/tags/v1^{}` when the tag is annotated.
  const lines = result.stdout.toString().matchAll(/^(\w+) refs\/(heads|remotes|tags)\/([^^\n]+)/gm);
  const refs = new Map<string, NamedCommit>();
  for (const [, commit = "", folder, name = ""] of lines) {
    const kind = KINDS[folder as keyof typeof KINDS];
    if (kind !== "remote branch" || !name.endsWith("/HEAD")) refs.set(`${folder}/${name}`, { kind, name, commit });
  }
  return [...refs.values()];
}
