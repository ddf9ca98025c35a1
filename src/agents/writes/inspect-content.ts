// The secrets and ignore comments that a write adds to a file that git would track.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { excuseOccurrences, toFinding } from "../../audit/excuses.ts";
import { newLeaks } from "../../audit/new-leaks.ts";
import { loadOfflineConfig } from "../../config/settings.ts";
import { findRepository, type Repository } from "../../git/repository.ts";
import { offline } from "../../git/run.ts";
import { createScanner } from "../../leaks/scanner.ts";
import { loadExceptions } from "../../policy/exceptions.ts";
import { anyIgnoreComment } from "../../policy/ignore-comments.ts";
import type { Environment } from "../../support/search-path.ts";
import { printableLine } from "../../support/text.ts";
import { type Concern, excusesFinding } from "../decide.ts";
import { notAmong, type Versions, type Write } from "./write.ts";

interface RepositoryFile {
  readonly repository: Repository;
  /** From the root, as git spells it. */
  readonly path: string;
}

export async function inspectContent(write: Write, versions: Versions, env: Environment): Promise<Concern[]> {
  const target = await locate(write.file, env);
  if (!target) return [];
  // What moves in from an ignored file is all new to git.
  const source = write.movedFrom ? await trackable(await locate(write.movedFrom, env)) : target;
  const { repository, path: file } = target;
  const config = await loadOfflineConfig(repository);
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const before = source && { path: source.path, content: Buffer.from(versions.before) };
  const secrets = newLeaks(scanner, before, { path: file, content: Buffer.from(versions.after) })
    .filter(({ severity }) => severity !== "info")
    .map((leak) => ({ leak, file, part: "content" as const }));
  // In Markdown, a directive between backticks is being written about, unless there is a secret for it to excuse.
  const isProse = /\.mdx?$/i.test(file) && secrets.length === 0;
  const comments = (text: string): string[] => ignoreComments(isProse ? text.replace(/`[^`\n]*`/g, "") : text);
  const addsComment = notAmong(comments(versions.after), comments(versions.before)).length > 0;
  if ((secrets.length === 0 && !addsComment) || !(await trackable(target))) return [];

  const { standing } = excuseOccurrences(await loadExceptions(repository, config), secrets, scanner);
  const name = printableLine(scanner.mask(file, ""));
  return [
    ...standing.map((secret): Concern => {
      const { line, patterns = [] } = toFinding(secret, scanner);
      return { kind: "adds-secret", what: `${name}:${line}  ${printableLine(patterns.join(", "))}` };
    }),
    ...(addsComment ? [excusesFinding(`an ignore comment in ${name}`)] : []),
  ];
}

/** Whole lines are compared, since a comment that moves to other code excuses something new. */
function ignoreComments(text: string): string[] {
  return text
    .split("\n")
    .filter((line) => anyIgnoreComment(line))
    .map((line) => line.trim());
}

/** The repository is that of the file, which need not be where the agent stands. Its folders may not exist yet. */
async function locate(file: string, env: Environment): Promise<RepositoryFile | undefined> {
  const real = existsSync(file) ? realpathSync.native(file) : file;
  let folder = path.dirname(real);
  while (!existsSync(folder) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  const repository = await findRepository({ cwd: folder, env });
  if (!repository || repository.bare || real.split(path.sep).includes(".git")) return undefined;
  return {
    repository: offline(repository),
    path: repository.prefix + path.relative(folder, real).replaceAll(path.sep, "/"),
  };
}

async function trackable(file: RepositoryFile | undefined): Promise<RepositoryFile | undefined> {
  const { isIgnoredByGit } = await import("../../git/ignored.ts");
  return file && !(await isIgnoredByGit(file.repository, file.path)) ? file : undefined;
}
