// What a remote is known to have. When unsure it has less, so that more is scanned.
import { isNullId } from "./changes.ts";
import { listRefs, type Ref } from "./refs.ts";
import { type GitContext, git } from "./run.ts";

export interface RefUpdate {
  /** The ref's full name on the receiving side. */
  readonly ref: string;
  /** Where the receiver says that it stands now: a null id for a new ref, and absent when that is not known. */
  readonly oldId?: string;
  /** A null id for a deletion. */
  readonly newId: string;
}

export interface RemoteState {
  /** Objects whose history the remote has. Some may not exist here. */
  readonly tips: string[];
  /** The remote has moved since the last fetch, so commits that it has may be taken for new. */
  readonly isStale: boolean;
}

const TRUNK = /^refs\/heads\/(main|master)$/;

/** The tips that the remote itself reported, and the tracking refs for its address that those do not contradict. */
export async function remoteState(
  context: GitContext,
  target: { name?: string; url?: string },
  updates: readonly RefUpdate[],
): Promise<RemoteState> {
  const [remotes, tracking] = await Promise.all([
    git(context, ["remote", "--verbose"]),
    listRefs(context, "refs/remotes"),
  ]);
  const fetchUrls = urlsIn(remotes, "fetch");
  // lefthook passes on the name alone. For a push to an address, the name is that address.
  const url = target.url ?? urlsIn(remotes, "push").get(target.name ?? "") ?? target.name ?? "";
  const reported = new Map(updates.map(({ ref, oldId }) => [ref, oldId]));
  // A remote's name may hold a slash, so the longest name that fits owns a ref.
  const names = [...fetchUrls.keys()].sort((a, b) => b.length - a.length);

  const remembered = tracking.flatMap((ref): Ref[] => {
    const remote = names.find((name) => ref.name.startsWith(`refs/remotes/${name}/`));
    if (remote === undefined || ref.target || address(fetchUrls.get(remote) ?? "") !== address(url)) return [];
    return [{ id: ref.id, name: `refs/heads/${ref.name.slice(`refs/remotes/${remote}/`.length)}` }];
  });
  const contradicted = new Set(remembered.filter(({ name, id }) => (reported.get(name) ?? id) !== id));
  // A remote without its trunk is another repository under the old name: nothing remembered of it holds.
  const isReplaced = [...contradicted].some(({ name }) => TRUNK.test(name) && isNullId(reported.get(name) ?? ""));
  const trusted = isReplaced ? [] : remembered.filter((ref) => !contradicted.has(ref));
  const tips = [...updates.map(({ oldId }) => oldId), ...trusted.map(({ id }) => id)];
  return {
    tips: tips.filter((id): id is string => id !== undefined && !isNullId(id)),
    isStale: [...contradicted].some(({ name }) => !isNullId(reported.get(name) ?? "")),
  };
}

/** Each remote's URL, after `insteadOf`, from lines such as `origin<tab>URL (fetch)`. */
function urlsIn(listing: string, use: "fetch" | "push"): Map<string, string> {
  const lines = listing.matchAll(new RegExp(`^(.+)\\t(.+) \\(${use}\\)`, "gm"));
  return new Map([...lines].map(([, name = "", url = ""]) => [name, url]));
}

/** Host and path, so that fetching over HTTPS and pushing over SSH is one repository. */
function address(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\/(?:[^@/]*@)?([^/:]*)(?::\d+)?/i, "$1")
    .replace(/^(?:[^@/]*@)?([^/:]+):\/?/, "$1/")
    .replace(/(\/?\.git)?\/?$/, "");
}
