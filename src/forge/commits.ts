// Gets at a pull request's commits: in the user's clone if it has them, and else by a fetch. Nothing is checked out.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import {
  createBareRepository,
  type Fetched,
  fetchRange,
  isPartialClone,
  mergeBaseIn,
  remoteUrls,
} from "../git/fetch.ts";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { shallowCommits } from "../git/shallow.ts";
import type { Forge, Pull } from "./forge.ts";

/** After a failure, the repository lacks the commits. */
export type Commits = Fetched & { readonly repository: Repository };

export interface CommitsRequest {
  readonly context: GitContext;
  readonly clone: Repository | undefined;
  readonly forge: Forge;
  readonly pull: Pull;
  readonly onProgress: (activity: string) => void;
}

/** What is fetched is deleted when `work` ends. */
export async function withCommits<Result>(
  request: CommitsRequest,
  work: (commits: Commits) => Promise<Result>,
): Promise<Result> {
  const { context, clone, forge, pull, onProgress } = request;
  const whole = clone && !(await isPartialClone(clone)) ? clone : undefined;
  const mergeBase = whole && (await mergeBaseIn(whole, pull));
  if (whole && mergeBase) return work({ repository: whole, mergeBase });

  onProgress(`Fetching ${forge.label}`);
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), "commitbrief-pull-")));
  try {
    // A lender's commits are taken to come with all their history.
    const lender = whole && shallowCommits(whole).length === 0 ? whole : undefined;
    const bare = await createBareRepository({ cwd: folder, env: context.env, signal: context.signal }, lender);
    // Path flags still count from where the user stands, and the clone still has the store and the record of trust.
    const { root, prefix, commonDir } = clone ?? bare;
    return await work({ ...(await fetchInto(bare, request)), repository: { ...bare, root, prefix, commonDir } });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The clone's own remote is the second try, for a host that lets git in by SSH only. A commit's id vouches for it. */
async function fetchInto(bare: Repository, { clone, forge, pull }: CommitsRequest): Promise<Fetched> {
  const source = await forge.fetchSource(pull);
  const first: Fetched = source.url
    ? await fetchRange(bare, source, pull)
    : { failure: `${forge.name} names no repository` };
  const url = clone && first.failure && (await remoteUrls(clone, "origin")).at(-1);
  const second = url ? await fetchRange({ ...bare, cwd: clone.root }, { url, refs: source.refs }, pull) : first;
  return second.failure ? first : second;
}
