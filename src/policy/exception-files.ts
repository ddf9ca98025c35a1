// Reads the committed files that bear on what is excused.
import path from "node:path";
import { ALLOWED, GITLEAKS_IGNORE } from "../config/locations.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import { viaSnapshot } from "../config/snapshot.ts";
import type { Repository } from "../git/repository.ts";
import { decodeText } from "../support/files.ts";
import type { Acceptance } from "./acceptance.ts";
import { type IgnoreEntry, parseGitleaksIgnore } from "./gitleaks-ignore.ts";

export interface ExceptionFiles {
  readonly allowed: readonly Acceptance[];
  readonly gitleaksIgnore: readonly IgnoreEntry[];
}

/** Without `project`, the work tree's files are read through a snapshot, so that a hook loads no parser. */
export function readExceptionFiles(
  repository: Repository,
  gitleaks: boolean,
  project?: ProjectFiles,
): Promise<ExceptionFiles> {
  if (project) return parseFiles((name) => project.read(name), gitleaks);
  return viaSnapshot(repository, "exceptions", [String(gitleaks)], (read) =>
    parseFiles((name) => read(path.join(repository.root, name)), gitleaks),
  );
}

async function parseFiles(read: (name: string) => Buffer | undefined, gitleaks: boolean): Promise<ExceptionFiles> {
  const [allowed, ignore] = [read(ALLOWED), gitleaks ? read(GITLEAKS_IGNORE) : undefined];
  return {
    allowed: allowed ? (await import("./allowed.ts")).parseAllowed(allowed) : [],
    gitleaksIgnore: ignore ? parseGitleaksIgnore(decodeText(ignore, GITLEAKS_IGNORE)).entries : [],
  };
}
