import { execFile } from "node:child_process";
import { promisify } from "node:util";

const run = promisify(execFile);

/** The last commit that touched `file`, or null if none did. Rejects when git fails. */
export async function lastChange(checkout, file) {
  const args = ["--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%H%x00%cI%x00%s", "--", file];
  const { stdout } = await run("git", args, { cwd: checkout, timeout: 10_000 });
  if (stdout === "") return null;

  const [commit, committedAt, subject] = stdout.trimEnd().split("\0");
  return { commit, committedAt: new Date(committedAt), subject };
}
