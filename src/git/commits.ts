import type { GitContext } from "./run.ts";
import { asLines, streamFields } from "./stream.ts";

/** Names and message are as the commit has them: mask them and make them printable before showing them. */
export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  /** `Name <email>` */
  readonly author: string;
  readonly committer: string;
  /** When it was authored: ISO 8601, with the author's offset. */
  readonly date: string;
  readonly message: string;
}

const FIELDS = ["%H", "%P", "%an <%ae>", "%cn <%ce>", "%aI", "%B"];
// rev-list puts a line of its own before each commit, which lands in a leading field.
const FORMAT = `--format=%x00${FIELDS.join("%x00")}%x00`;
const FIELDS_PER_COMMIT = FIELDS.length + 1;

/** The commits that `git rev-list ARGS` lists, in batches. `revisions` go by stdin, where any number of them fit. */
export async function* walkCommits(
  context: GitContext,
  args: readonly string[],
  revisions: readonly string[] = [],
): AsyncGenerator<Commit[]> {
  const command = ["rev-list", FORMAT, "--encoding=UTF-8", "--stdin", ...args, "--"];
  const buffered = { ...context, env: { ...context.env, GIT_FLUSH: "0" } };
  let fields: string[] = [];
  for await (const more of streamFields(buffered, command, asLines(revisions))) {
    fields = fields.concat(more);
    const commits: Commit[] = [];
    for (let at = 0; at + FIELDS_PER_COMMIT <= fields.length; at += FIELDS_PER_COMMIT) {
      commits.push(toCommit(fields.slice(at + 1, at + FIELDS_PER_COMMIT)));
    }
    fields = fields.slice(commits.length * FIELDS_PER_COMMIT);
    yield commits;
  }
}

export async function listCommits(
  context: GitContext,
  args: readonly string[],
  revisions?: readonly string[],
): Promise<Commit[]> {
  const batches: Commit[][] = [];
  for await (const batch of walkCommits(context, args, revisions)) batches.push(batch);
  return batches.flat();
}

function toCommit([id = "", parents = "", author = "", committer = "", date = "", message = ""]: string[]): Commit {
  return { id, parents: parents === "" ? [] : parents.split(" "), author, committer, date, message };
}
