// The refs of a push, as each caller of a hook hands them over. https://git-scm.com/docs/githooks#_pre_push
import type { RefUpdate } from "../git/remote-refs.ts";
import type { Environment } from "../git/run.ts";
import { UserError } from "../support/errors.ts";

const ID = "[0-9a-f]{40,}";
// What was pushed is given as it was typed, and `main@{2 days ago}` holds spaces.
const PUSH_LINE = new RegExp(`^.+ (?<newId>${ID}) (?<ref>[^ ]+) (?<oldId>${ID})$`, "s");
const RECEIVE_LINE = new RegExp(`^(?<oldId>${ID}) (?<newId>${ID}) (?<ref>[^ ]+)$`);

export function parsePushLines(input: string): RefUpdate[] {
  return parseLines(input, PUSH_LINE);
}

export function parseReceiveLines(input: string): RefUpdate[] {
  return parseLines(input, RECEIVE_LINE);
}

/** The pre-commit framework reads git's lines itself, and passes on the first ref that has new commits. */
export function frameworkPush(env: Environment): { revision: string; ref: string; base?: string } | undefined {
  // When the push holds a root commit, it gives the branch's name and no ids.
  const revision = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  if (!revision) return undefined;
  return { revision, ref: env.PRE_COMMIT_REMOTE_BRANCH || revision, base: env.PRE_COMMIT_FROM_REF || undefined };
}

function parseLines(input: string, format: RegExp): RefUpdate[] {
  const lines = input.split(/\r?\n/).filter((line) => line !== "");
  return lines.map((line, index) => {
    const { ref, oldId, newId } = format.exec(line)?.groups ?? {};
    if (ref !== undefined && newId !== undefined) return { ref, oldId, newId };
    throw new UserError(`Line ${index + 1} of the hook's input is not a ref as git lists them.`, {
      hint: "Whatever runs this hook has to pass on git's standard input unchanged.",
    });
  });
}
