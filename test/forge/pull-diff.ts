// A pull request's files as GitHub lists them, and each forge's check of a comment's place. It shares no code with src/.
import type { Place } from "../support/sandbox.ts";

export interface ReviewComment {
  path: string;
  body: string;
  side: string;
  line: number;
  start_side?: string;
  start_line?: number;
}

export type Position = Record<"base_sha" | "start_sha" | "head_sha" | "old_path" | "new_path", string> & {
  old_line?: number;
  new_line?: number;
};

const STATUSES: Record<string, string> = { A: "added", D: "removed", M: "modified", R: "renamed" };
const RAW_ENTRY = /:\d+ \d+ \w+ \w+ (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g;

export function listFiles(origin: Place, range: string, mostPatchLines: number) {
  const output = origin.run("git", ["diff", "-M", "--no-abbrev", "-z", "--raw", "--patch", range]).stdout;
  const sections = output.split(/[\0\n]diff --git /).slice(1);
  return [...output.matchAll(RAW_ENTRY)].map(([, previous, letter = "R", filename], index) => {
    const patch = /^@@[\s\S]*/m.exec(sections[index] ?? "")?.[0].replace(/\n$/, "");
    return {
      filename,
      previous_filename: previous,
      status: STATUSES[letter],
      changes: patch?.match(/^[-+]/gm)?.length ?? 0,
      patch: patch && patch.split("\n").length <= mostPatchLines ? patch : undefined,
    };
  });
}

export function commentFault(files: { filename?: string; patch?: string }[], comment: Omit<ReviewComment, "body">) {
  const { path, side, line, start_line: start = line, start_side: startSide = side } = comment;
  const headers = files.find(({ filename }) => filename === path)?.patch?.match(/^@@ .*? @@/gm) ?? [];
  const hunkOf = (which: string, number: number) =>
    headers.findIndex((header) => {
      const [, first, count = 1] = (which === "LEFT" ? /-(\d+)(?:,(\d+))?/ : /\+(\d+)(?:,(\d+))?/).exec(header) ?? [];
      return Number(first) <= number && number < Number(first) + Number(count);
    });
  if (hunkOf(side, line) === -1) return "Pull request review thread line must be part of the diff";
  if (hunkOf(startSide, start) !== hunkOf(side, line)) return "Start line must be part of the same hunk as the line";
  return comment.start_line !== undefined && start >= line ? "Start line must precede the end line" : undefined;
}

/** To GitLab an added line has only a new number, a removed one only an old number, and an unchanged one both. */
export function isLineOfDiff(diff: string | undefined, { old_line, new_line }: Partial<Position>) {
  let [oldLine, newLine] = [0, 0];
  return (diff ?? "").split("\n").some((text) => {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
    if (header) [oldLine, newLine] = [Number(header[1]), Number(header[2])];
    if (!/^[-+ ]/.test(text)) return false;
    const numbers = [text[0] === "+" ? undefined : oldLine++, text[0] === "-" ? undefined : newLine++];
    return numbers[0] === old_line && numbers[1] === new_line;
  });
}
