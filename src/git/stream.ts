import { type GitContext, gitFailure, startGit } from "./run.ts";

/**
 * The NUL-terminated fields that a git command prints, in batches as they arrive. Throws after the last batch if git
 * failed, so that a cut stream never passes for a whole one. Leaving the loop early ends git.
 */
export async function* streamFields(
  context: GitContext,
  args: readonly string[],
  input = "",
): AsyncGenerator<string[]> {
  const { child, ended } = startGit(context, args);
  child.stdin.end(input);
  try {
    let unfinished = "";
    for await (const text of child.stdout.setEncoding("utf8") as AsyncIterable<string>) {
      const fields = text.split("\0");
      fields[0] = unfinished + fields[0];
      unfinished = fields.pop() ?? "";
      yield fields;
    }
    const outcome = await ended;
    if (outcome.status !== 0 || unfinished.trim() !== "") throw gitFailure(args, outcome);
  } finally {
    child.kill();
  }
}

/** Input for a command that reads one item a line. */
export function asLines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}
