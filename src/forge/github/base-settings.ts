// A pull request must not set the terms of its own review, and it may be what is checked out. So the review runs in
// a scratch repository that holds the base commit's config, rules and ignore file. See adr/0045.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { getDefaultSearchPlaces } from "cosmiconfig";
import { IGNORE_FILE } from "../../config/ignore-file.ts";
import { PERSONAL_CONFIG, personalConfigFile, userConfigFile } from "../../config/locations.ts";
import { SYMLINK_MODE } from "../../git/changes.ts";
import type { Repository } from "../../git/repository.ts";
import type { GitContext } from "../../git/run.ts";
import { scratchRepository } from "../../git/scratch-repository.ts";
import { trackedAmong } from "../../git/tracked.ts";
import { RULES_FILE } from "../../review/rules-file.ts";
import { UserError } from "../../support/errors.ts";
import { readOptionalFile } from "../../support/files.ts";
import type { PullApi, Tree } from "./api.ts";
import { type BlobName, readContents } from "./contents.ts";

const CONFIG_FILES = [...getDefaultSearchPlaces("commitbrief"), PERSONAL_CONFIG];

export interface Base {
  readonly api: PullApi;
  readonly commit: string;
  /** Lends its personal config, its stored reviews and its record of trust. */
  readonly clone: Repository | undefined;
}

export async function underBaseSettings<Result>(
  context: GitContext,
  base: Base,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const { api, commit, clone } = base;
  const files = await settingsIn(api, commit);
  const contents = await readContents(api, clone, files);
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "commitbrief-base-")));
  try {
    for (const file of files) {
      mkdirSync(path.dirname(path.join(root, file.path)), { recursive: true });
      writeFileSync(path.join(root, file.path), contents.get(file.id) ?? "");
    }
    const env = { ...context.env, COMMITBRIEF_CONFIG: userConfigFile(clone ?? context) };
    const scratch = await scratchRepository({ cwd: root, env, signal: context.signal });
    if (clone && !files.some((file) => file.path === PERSONAL_CONFIG)) await linkPersonalConfig(clone, root);
    return await work({ ...scratch, commonDir: clone?.commonDir ?? scratch.commonDir });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** A link, so that no copy of a key is made. One that git tracks is not personal: it may be the pull request's. */
async function linkPersonalConfig(clone: Repository, root: string): Promise<void> {
  const [from, to] = [personalConfigFile(clone.root), personalConfigFile(root)];
  if (!readOptionalFile(from) || (await trackedAmong(clone, [PERSONAL_CONFIG])).length > 0) return;
  symlinkSync(path.dirname(from), path.dirname(to), "junction");
}

async function settingsIn(api: PullApi, commit: string): Promise<BlobName[]> {
  const { tree: top } = await api.tree(commit, "top");
  const entries = [...top];
  for (const folder of top.filter(holdsSettings)) {
    const { tree } = await api.tree(folder.sha, "top");
    entries.push(...tree.map((entry) => ({ ...entry, path: `${folder.path}/${entry.path}` })));
  }
  const files = entries.filter(({ type, path }) => type === "blob" && isSetting(path));
  return Promise.all(files.map(async (file) => ({ path: file.path, id: await followLink(api, commit, file) })));
}

function holdsSettings({ type, path }: Tree["tree"][number]): boolean {
  return type === "tree" && CONFIG_FILES.some((file) => file.startsWith(`${path}/`));
}

function isSetting(file: string): boolean {
  return file === IGNORE_FILE || file.toLowerCase() === RULES_FILE.toLowerCase() || CONFIG_FILES.includes(file);
}

/** Teams link their rules to a file that other tools read too. The link is followed within the commit. */
async function followLink(api: PullApi, commit: string, entry: Tree["tree"][number]): Promise<string> {
  if (entry.mode !== SYMLINK_MODE) return entry.sha;
  const target = path.posix.join(path.posix.dirname(entry.path), String(await api.blob(entry.sha, entry.path)));
  const found = (await api.tree(commit, "all")).tree.find((other) => other.path === target);
  if (found?.type === "blob" && found.mode !== SYMLINK_MODE) return found.sha;
  throw new UserError(`${entry.path} on the base branch is a link that leads to no plain file of the repository.`, {
    hint: "Replace the link with a copy.",
  });
}
