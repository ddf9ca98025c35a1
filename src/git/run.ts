// Starts git for the hooks and for bulk reads, which stream and can afford no library. See adr/0002.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { errorCode, errorMessage, UserError } from "../support/errors.ts";
import { type Environment, programToStart } from "../support/search-path.ts";

export type { Environment };

/** Where git runs. The environment is passed on whole: in a hook it names the index being committed. */
export interface GitContext {
  readonly cwd: string;
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

export interface GitResult {
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Read what is stored, take no lock, and never ask for a password. */
const OVERRIDES = { GIT_NO_REPLACE_OBJECTS: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };

const NOT_FETCHED = "this partial clone has not fetched";

export const FETCH_HINT =
  "In a partial clone, `git fetch --refetch --no-filter` fetches everything (git 2.36 or later).";

export function gitEnvironment({ env }: GitContext): Environment {
  return { ...env, ...OVERRIDES };
}

export interface GitProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Settles when git has ended and its output is closed. */
  readonly ended: Promise<Omit<GitResult, "stdout">>;
}

/** Starts git for a caller that streams. It must read `child.stdout`, end `child.stdin` and check `ended`. */
export function startGit(context: GitContext, args: readonly string[]): GitProcess {
  // Loaded here, since a clean commit starts no git from Node and the module takes milliseconds to load.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(programToStart("git", context.env), args, {
    cwd: context.cwd,
    env: gitEnvironment(context),
    signal: context.signal,
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  // When git stops reading early, its exit status tells why.
  child.stdin.on("error", () => {});
  const ended = new Promise<Omit<GitResult, "stdout">>((resolve, reject) => {
    child.on("error", (error) => reject(context.signal?.aborted ? context.signal.reason : cannotStart(error)));
    child.on("close", (status) => resolve({ status, stderr }));
  });
  // A streaming caller looks at the outcome only after it has read the output.
  ended.catch(() => {});
  return { child, ended };
}

/** Runs git to its end, for a caller to whom a non-zero status is an answer. */
export async function tryGit(context: GitContext, args: readonly string[], input?: string): Promise<GitResult> {
  const { child, ended } = startGit(context, args);
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  child.stdin.end(input);
  return { ...(await ended), stdout: Buffer.concat(chunks) };
}

/** Like `tryGit`, for a caller that cannot wait. */
export function tryGitSync(context: GitContext, args: readonly string[]): GitResult {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const options = { cwd: context.cwd, env: gitEnvironment(context), maxBuffer: Number.POSITIVE_INFINITY };
  const { error, status, stdout, stderr } = spawnSync(programToStart("git", context.env), args, options);
  if (error) throw cannotStart(error);
  return { status, stdout, stderr: String(stderr) };
}

/** The output of a git command that has to succeed. */
export async function git(context: GitContext, args: readonly string[], input?: string): Promise<string> {
  const result = await tryGit(context, args, input);
  if (result.status !== 0) throw gitFailure(args, result);
  return result.stdout.toString();
}

export function gitFailure(args: readonly string[], { status, stderr }: Omit<GitResult, "stdout">): UserError {
  const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith("-"));
  const lines = stderr.trim().split("\n");
  const complaint = lines.find((line) => !/^(warning|hint): /.test(line));
  if (wantedToFetch(stderr)) {
    return new UserError(`git ${command} needs an object that ${NOT_FETCHED}.`, { hint: FETCH_HINT });
  }
  const unknown = /(?:bad revision|ambiguous argument) '(.*)'/.exec(complaint ?? "")?.[1];
  if (unknown !== undefined) {
    return new UserError(`git knows no revision "${unknown}".`, {
      hint: "Check the spelling, and fetch it if it is only on the remote. To choose paths, use --file or --dir.",
    });
  }
  if (complaint?.startsWith("usage: ")) {
    return new UserError(`git ${command} does not take these arguments.`, {
      hint: "Check them, and `git --version`: commitbrief needs 2.29, and --merge-base needs 2.30.",
    });
  }
  if (status === null) {
    return new UserError(`git ${command} failed: it was killed`, {
      hint: "Run it again. If this repeats, the machine may be short of memory.",
    });
  }
  const cause = complaint || `exit status ${status}`;
  return new UserError(`git ${command} failed: ${cause.replace(/^(fatal|error): /, "")}`, {
    hint: "Check the revisions that you named. If they are right, `git fsck` shows whether the repository is damaged.",
  });
}

/** Whether git stopped at an object that a partial clone lacks. Older versions tell only of the refused transport. */
export function wantedToFetch(stderr: string): boolean {
  return /promisor remote|transport '.*' not allowed/.test(stderr);
}

export function isNotFetched(error: unknown): boolean {
  return errorMessage(error).includes(NOT_FETCHED);
}

/** The same context, in which git fetches nothing by itself and follows the parents that a push would send. */
export function offline<Context extends GitContext>(context: Context): Context {
  // git before 2.39.4 does not know GIT_NO_LAZY_FETCH; allowing it no protocol has the same effect.
  const env = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_GRAFT_FILE: "", LC_ALL: "C" };
  return { ...context, env: { ...context.env, ...env } };
}

function cannotStart(cause: Error): Error {
  if (errorCode(cause) !== "ENOENT") return cause;
  return new UserError("Cannot start git.", { hint: "Install git and put it on PATH.", cause });
}
