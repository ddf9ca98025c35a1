// The exceptions of a repository, and those that a change adds, with any secret in them masked.
import path from "node:path";
import type { Config } from "../config/config.ts";
import { IGNORE_FILE } from "../config/ignore-file.ts";
import { ALLOWED, BASELINE, GITLEAKS_IGNORE, POLICY } from "../config/locations.ts";
import { workTreeFiles } from "../config/project-files.ts";
import { resolveConfig } from "../config/resolve.ts";
import type { ExcusedFinding, WrittenException } from "../findings/excused.ts";
import type { FileChange } from "../git/changes.ts";
import { parseDiffArguments } from "../git/diff-arguments.ts";
import { filesMatching } from "../git/grep-files.ts";
import { ObjectReader } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { offline } from "../git/run.ts";
import { changesInDiff } from "../git/user-diff.ts";
import { createScanner, type Scanner } from "../leaks/scanner.ts";
import { readBaseline } from "../policy/baseline.ts";
import { ANY_DIRECTIVE, anyIgnoreComment, whyNotCounted } from "../policy/ignore-comments.ts";
import { loadPolicy } from "../policy/load.ts";
import { listAcceptances, listEntry, listerFor } from "../policy/written-exceptions.ts";
import { decodeSource } from "../support/decode.ts";
import { isUserError } from "../support/errors.ts";
import { groupBy } from "../support/group-by.ts";
import { LIMIT_BYTES, LIMIT_MIB } from "./scan.ts";

const COMMENT_COVERS = "ignore comment";

/** From every source, as the work tree has them. */
export async function listExceptions(repository: Repository): Promise<WrittenException[]> {
  const { config, entries } = await resolveConfig(repository);
  const { policy } = await loadPolicy(repository);
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const project = workTreeFiles(repository);
  const nameOf = (file: string): string =>
    file.startsWith(repository.root + path.sep) ? path.relative(repository.root, file) : file;

  const inFiles = [ALLOWED, ...(config.guard.gitleaks ? [GITLEAKS_IGNORE] : []), IGNORE_FILE, POLICY].flatMap(
    (file) => {
      const bytes = project.read(file);
      return (bytes && listerFor(file)?.(file, bytes)) ?? [];
    },
  );
  const inBaseline = listAcceptances("baseline", BASELINE, readBaseline(repository.root));
  const comments = (await filesMatching(repository, ANY_DIRECTIVE.source)).flatMap((file) =>
    commentsIn(file, project.read(file, { limitMiB: LIMIT_MIB }), scanner),
  );
  return [
    ...inFiles,
    ...entries.flatMap((entry) => listEntry(nameOf(entry.source), entry)),
    ...comments.map(({ exception }) => ({ ...exception, inactive: whyNotCounted(exception, policy.ignore_comments) })),
    ...inBaseline.map((each) => (config.review.baseline ? each : { ...each, inactive: "review.baseline is false" })),
  ].map((exception) => masked(exception, scanner));
}

/** A change can excuse its own findings, so whoever reviews it has to see where it does. */
export async function listAddedExceptions(
  repository: Repository,
  { guard }: Config,
  changes: readonly FileChange[],
): Promise<WrittenException[]> {
  const scanner = createScanner({ patterns: guard.secret_patterns });
  const versions = new ObjectReader(repository, { limit: LIMIT_BYTES });
  const parents = new ObjectReader(repository, { limit: LIMIT_BYTES });
  const listed = changes.filter(({ newBlob, oldBlob, path }) => newBlob && (newBlob !== oldBlob || listerFor(path)));
  const added: WrittenException[] = [];
  try {
    versions.ask(listed.flatMap(({ newBlob }) => newBlob ?? []));
    for (const { path: file, oldPath = file, oldBlob } of listed) {
      const after = await versions.take();
      const written = after.kind === "found" ? writtenIn(file, after.content, scanner) : [];
      const before = written.length > 0 && oldBlob ? await parents.read(oldBlob) : undefined;
      const old = groupBy(
        before?.kind === "found" ? writtenIn(oldPath, before.content, scanner) : [],
        ({ key }) => key,
      );
      for (const { key, exception } of written) if (!old.get(key)?.pop()) added.push(masked(exception, scanner));
    }
    return added;
  } finally {
    versions.close();
    parents.close();
  }
}

/** For an audit of `BASE..TIP`, of which `excused` is the result. Undefined when there is none. */
export async function listAddedInRange(
  repository: Repository,
  config: Config,
  range: string,
  excused: readonly ExcusedFinding[],
): Promise<WrittenException[] | undefined> {
  const context = offline(repository);
  const added = await changesInDiff(context, parseDiffArguments(context, [range.replace(/\.{2,3}/, "...")]))
    .then((changes) => listAddedExceptions(context, config, changes))
    .catch((error: unknown): WrittenException[] => {
      if (!isUserError(error)) throw error;
      // The audit has its result also where the two ends share no commit.
      return [{ by: "setting", file: range, covers: `its exceptions cannot be listed: ${error.message}` }];
    });
  // A comment that one commit adds and a later one deletes is in no file, and still excuses a secret in the history.
  const listedFiles = new Set(added.map(({ file }) => file));
  const gone = excused
    .filter(({ by, commit, file }) => by === "comment" && commit && !listedFiles.has(file))
    .map(({ by, file, line, reason }) => ({ by, file, line, covers: COMMENT_COVERS, reason }));
  return added.length + gone.length > 0 ? [...added, ...gone] : undefined;
}

/** `key` is equal for one exception in two versions of a file. */
interface Keyed {
  readonly key: string;
  readonly exception: WrittenException;
}

function writtenIn(file: string, bytes: Buffer, scanner: Scanner): Keyed[] {
  const keyed = (exception: WrittenException): Keyed => ({
    key: JSON.stringify({ ...exception, file: "" }),
    exception,
  });
  try {
    return listerFor(file)?.(file, bytes).map(keyed) ?? commentsIn(file, bytes, scanner);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return [keyed({ by: "setting", file, covers: `unknown, since it cannot be read: ${error.message}` })];
  }
}

function commentsIn(file: string, bytes: Buffer | undefined, scanner: Scanner): Keyed[] {
  const text = bytes && decodeSource(bytes);
  if (text === undefined || !ANY_DIRECTIVE.test(text)) return [];
  const lines = text.split("\n");
  // The file is masked as a whole, since a reason may repeat the secret that stands beside it.
  const maskedLines = scanner.mask(text, file).split("\n");
  return lines.flatMap((line, index) => {
    const comment = anyIgnoreComment(line);
    if (comment === undefined) return [];
    const reason = comment.reason && anyIgnoreComment(maskedLines[index] ?? "")?.reason;
    const exception = { by: "comment" as const, file, line: index + 1, covers: COMMENT_COVERS, reason };
    // With the code that it covers, so that a comment which is put to a new use counts as new.
    const covered = /^\W*(?:commitbrief|pragma)/i.test(line) ? line + (lines[index + 1] ?? "") : line;
    return { key: covered.replace(/\s/g, ""), exception };
  });
}

function masked(exception: WrittenException, scanner: Scanner): WrittenException {
  const { file, covers, reason } = exception;
  const mask = (text: string): string => scanner.mask(text, "");
  return { ...exception, file: mask(file), covers: mask(covers), reason: reason && mask(reason) };
}
