// Reads patches: a unified diff, and this format of Codex's `apply_patch`:
//
//   *** Update File: src/db.js
//   *** Move to: src/store.js
//   @@ function connect
//    unchanged
//   -old
//   +new
import path from "node:path";
import { UserError } from "../../support/errors.ts";
import { newContent, type Replacement, removed, replacements, type Write } from "./write.ts";

const FILE_HEADER = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.*)\n?(?:\*\*\* Move to: (.*)\n)?/;

export function readPatch(patch: string, cwd: string): Write[] {
  const sections = patch.replaceAll("\r\n", "\n").split(/^(?=[ \t]*\*\*\* (?:Add|Update|Delete) File: )/m);
  const writes = sections.flatMap((section) => readSection(section, cwd));
  if (writes.length === 0) throw new UserError("its patch names no file");
  return writes;
}

function readSection(section: string, cwd: string): Write[] {
  const [header, action, name = "", newName] = FILE_HEADER.exec(section) ?? [];
  if (header === undefined) return [];
  const file = path.resolve(cwd, name.trim());
  const hunks = readHunks(section.slice(header.length));
  if (action === "Delete") return [removed(file)];
  if (action === "Add") return [newContent(file, hunks.map(({ to }) => to).join(""))];
  if (newName === undefined) return [replacements(file, hunks)];
  return [removed(file), { ...replacements(path.resolve(cwd, newName.trim()), hunks), movedFrom: file }];
}

/** As `git apply` and `patch` take it. */
export function readUnifiedDiff(diff: string, cwd: string): Write[] {
  return diff.split(/^(?=--- .*\n\+\+\+ )/m).flatMap((section) => {
    const [header, oldName = "", name = ""] =
      /^--- (?:a\/)?([^\t\n]*).*\n\+\+\+ (?:b\/)?([^\t\n]*).*\n/.exec(section) ?? [];
    if (header === undefined) return [];
    if (name === "/dev/null") return removed(path.resolve(cwd, oldName));
    return replacements(path.resolve(cwd, name), readHunks(section.slice(header.length)));
  });
}

function readHunks(text: string): Replacement[] {
  return text
    .split(/^@@.*\n/m)
    .filter(Boolean)
    .map(readHunk);
}

function readHunk(hunk: string): Replacement {
  const lines = hunk.replace(/\n$/, "").split("\n");
  const side = (mark: string): string =>
    lines
      .filter((line) => line === "" || line.startsWith(" ") || line.startsWith(mark))
      .map((line) => `${line.slice(1)}\n`)
      .join("");
  return { from: side("-"), to: side("+") };
}
