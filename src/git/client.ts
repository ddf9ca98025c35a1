// simple-git, for queries off the gate's path. It runs git as run.ts does, and fails as run.ts does. See adr/0002.
import { type SimpleGit, simpleGit } from "simple-git";
import { programToStart } from "../support/search-path.ts";
import { type GitContext, gitEnvironment, gitFailure } from "./run.ts";

/** The status with which `config`, `check-ignore`, `show-ref` and `grep` say that they found nothing. */
export const NOT_FOUND = 1;

/**
 * The result of `query`, which runs the git command named `command`. Every exit status but 0 is a failure, unless
 * `answers` lists it.
 */
export async function queryGit<Result>(
  context: GitContext,
  command: string,
  query: (git: SimpleGit) => Promise<Result>,
  answers: readonly number[] = [],
): Promise<Result> {
  const env = gitEnvironment(context);
  let failure: Error | undefined;
  const git = simpleGit({
    baseDir: context.cwd,
    binary: programToStart("git", env),
    abort: context.signal,
    // The environment and its config are the user's own. In a hook they name the index that is being committed.
    allowEnvironment: Object.keys(env),
    allowConfig: ["*"],
    unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
    // By default a timer keeps the process alive for 50 ms after each command.
    completion: { onClose: true, onExit: false },
    errors(_, { exitCode: status, stdErr }) {
      const hasFailed = status !== 0 && !answers.includes(status);
      failure = hasFailed ? gitFailure([command], { status, stderr: Buffer.concat(stdErr).toString() }) : undefined;
      return failure;
    },
  });
  try {
    return await query(git.env(env));
  } catch (error) {
    // simple-git keeps only the text of an error, and ours have a hint.
    throw context.signal?.reason ?? failure ?? error;
  }
}
