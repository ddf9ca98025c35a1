// Changes .commitbrief/allowed.yml, and keeps the comments that people wrote in it.
import path from "node:path";
import { isMap, isSeq, parseDocument, Scalar, YAMLSeq } from "yaml";
import { ALLOWED } from "../config/locations.ts";
import { workTreeFiles } from "../config/project-files.ts";
import type { Repository } from "../git/repository.ts";
import { decodeText, readOptionalText, writeFileAtomic } from "../support/files.ts";
import type { Acceptance } from "./acceptance.ts";
import { parseAllowed } from "./allowed.ts";

const HEADER =
  "# Findings that the team has excused. `commitbrief allow` adds one, and `allow --remove` takes it back.\n";

export const ATTRIBUTES = path.posix.join(path.posix.dirname(ALLOWED), ".gitattributes");
/** With one line for each entry, git then joins what two branches added, and reports no conflict. */
const MERGE_BY_UNION = `${path.posix.basename(ALLOWED)} merge=union`;

export function readAllowed(repository: Repository): Acceptance[] {
  const bytes = workTreeFiles(repository).read(ALLOWED);
  return bytes ? parseAllowed(bytes) : [];
}

/** Takes out the entries for the fingerprints in `remove`, and puts in `add`. */
export function editAllowed(repository: Repository, remove: readonly string[], add: readonly Acceptance[]): void {
  const bytes = workTreeFiles(repository).read(ALLOWED, { contained: true });
  const text = bytes ? decodeText(bytes, ALLOWED) : HEADER;
  const withNewlines = text.replaceAll("\r\n", "\n");
  // The parser would count the file's opening comment as the first entry's, and remove it with that.
  const [header = ""] = /^(?:#.*\n)+(?:\n|$)/.exec(withNewlines) ?? [];
  const document = parseDocument(withNewlines.slice(header.length));
  const list = isSeq(document.contents) ? document.contents : new YAMLSeq();
  const fingerprintOf = (item: unknown): string =>
    String(isMap(item) && item.get("fingerprint"))
      .trim()
      .toLowerCase();

  list.flow = false;
  list.items = list.items.filter((item) => !remove.includes(fingerprintOf(item)));
  for (const entry of add) {
    // In order, so that two branches seldom write to the same place: a forge's own merge does not join lines.
    const next = list.items.findIndex((item) => fingerprintOf(item) > entry.fingerprint);
    list.items.splice(next === -1 ? list.items.length : next, 0, document.createNode(entry, { flow: true }));
  }
  Object.assign(document, { contents: list });
  const options = { lineWidth: 0, defaultStringType: Scalar.QUOTE_DOUBLE, defaultKeyType: Scalar.PLAIN } as const;
  // An empty list is written as nothing: `[]` would not join with the lines of another branch.
  const edited = header.replace(/\n+$/, "\n\n") + document.toString(options).replace(/^\[\]\n/m, "");
  writeFileAtomic(
    path.join(repository.root, ALLOWED),
    text.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited,
  );
}

/** Returns whether it had to write the attributes file. */
export function mergeAllowedByUnion({ root }: Repository): boolean {
  const present = readOptionalText(path.join(root, ATTRIBUTES)) ?? "";
  if (present.includes(path.posix.basename(ALLOWED))) return false;
  writeFileAtomic(path.join(root, ATTRIBUTES), `${present.replace(/[^\n]$/, "$&\n")}${MERGE_BY_UNION}\n`);
  return true;
}
