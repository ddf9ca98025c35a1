// Brings the commits of a range into a repository of our own, so that the user's clone is never written to.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { openRepository, type Repository } from "./repository.ts";
import { type GitContext, git, offline, tryGit } from "./run.ts";
import { shallowCommits } from "./shallow.ts";

/** Most ranges lie within the first. git takes the last to mean all history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];
const PASSWORD = "COMMITBRIEF_FETCH_PASSWORD";

export interface FetchSource {
  readonly url: string;
  /** Refs that lead to the two ends of the range. */
  readonly refs: readonly string[];
  /** Offered to `origin` alone, wherever `url` or a redirect leads. `helper` is a git credential helper's command. */
  readonly login?: { readonly origin: string } & ({ helper: string } | { user: string; password: string });
}

/** Where the two branches part, or why their commits could not be had. */
export type Fetched = { mergeBase: string; failure?: undefined } | { mergeBase?: undefined; failure: string };

export interface Range {
  readonly base: string;
  readonly head: string;
}

/** A remote's URL as it is written, then as `url.*.insteadOf` rewrites it. None when there is no such remote. */
export async function remoteUrls(context: GitContext, name: string): Promise<string[]> {
  const results = await Promise.all([
    tryGit(context, ["config", "--get", `remote.${name}.url`]),
    tryGit(context, ["remote", "get-url", name]),
  ]);
  return results.flatMap(({ status, stdout }) => (status === 0 ? [stdout.toString().trim()] : []));
}

/** Where the two branches part. Undefined unless the repository has every commit from there to the head. */
export async function mergeBaseIn(repository: Repository, { base, head }: Range): Promise<string | undefined> {
  const found = await tryGit(offline(repository), ["merge-base", base, head]);
  if (found.status !== 0) return undefined;
  const cutOff = new Set(shallowCommits(repository));
  const commits = cutOff.size > 0 ? await git(repository, ["rev-list", `${base}..${head}`]) : "";
  return commits.split("\n").some((id) => cutOff.has(id)) ? undefined : found.stdout.toString().trim();
}

/** A partial clone has commits without their files. */
export async function isPartialClone(repository: Repository): Promise<boolean> {
  const pattern = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";
  return (await tryGit(repository, ["config", "--get-regexp", pattern])).status === 0;
}

/** Makes `context.cwd` a bare repository. It reads the objects of `lender` in place, so those need no fetching. */
export async function createBareRepository(context: GitContext, lender?: Repository): Promise<Repository> {
  // Under a hook, these would point git at the user's own repository.
  const ofAnother = (await git(context, ["rev-parse", "--local-env-vars"])).split("\n");
  const isKept = (name: string): boolean => !ofAnother.includes(name) || name.startsWith("GIT_CONFIG_");
  const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => isKept(name)));
  // Named outright, since `safe.bareRepository` may forbid git to find it.
  const own = { ...context, env: { ...env, GIT_DIR: context.cwd } };
  await git(own, ["init", "--quiet", "--bare", "--template="]);
  if (lender) writeFileSync(path.join(context.cwd, "objects/info/alternates"), `${lender.commonDir}/objects\n`);
  return openRepository(own);
}

/** Fetches ever deeper until the range is whole. */
export async function fetchRange(repository: Repository, source: FetchSource, range: Range): Promise<Fetched> {
  for (const depth of DEPTHS) {
    const failure = await tryFetch(repository, source, [`--depth=${depth}`], [range.base, range.head]);
    // A server may refuse a depth, or a commit that is asked for by its id.
    if (failure) await tryFetch(repository, source, [], source.refs);
    const mergeBase = await mergeBaseIn(repository, range);
    if (mergeBase) return { mergeBase };
    if (failure) return { failure };
  }
  return { failure: "the two branches have no commit in common" };
}

/** Resolves to git's complaint, if it has one. */
async function tryFetch(
  repository: Repository,
  { url, login }: FetchSource,
  options: readonly string[],
  wanted: readonly string[],
): Promise<string | undefined> {
  const env = { ...repository.env, ...(login && "password" in login && { [PASSWORD]: login.password }) };
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", ...options];
  const { status, stderr } = await tryGit({ ...repository, env }, [
    ...loginSettings(login),
    ...fetch,
    "--",
    url,
    ...wanted,
  ]);
  // The complaint may quote a URL with a password in it.
  return status === 0 ? undefined : firstComplaint(stderr).replace(/(?<=\/\/)[^/\s]*@/g, "");
}

/** The password stays out of the arguments, which any user can list. The empty helper keeps it out of a keychain. */
function loginSettings(login: FetchSource["login"]): string[] {
  if (!login) return [];
  const helper =
    "helper" in login ? login.helper : `f() { printf 'username=${login.user}\\npassword=%s\\n' "$${PASSWORD}"; }; f`;
  return ["", `!${helper}`].flatMap((value) => ["-c", `credential.${login.origin}.helper=${value}`]);
}

function firstComplaint(stderr: string): string {
  return /^(?:fatal|error): (.*?)\.?$/m.exec(stderr)?.[1] ?? "git fetch failed";
}
