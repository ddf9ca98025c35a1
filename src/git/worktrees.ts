// The other places of one clone where commits are made.
import { existsSync } from "node:fs";
import path from "node:path";
import { NOT_FOUND, queryGit } from "./client.ts";
import { elsewhere, findRepository, type Repository } from "./repository.ts";

/** The clone's worktrees but this one. One whose folder is gone, or has lost its link, is left out. */
export async function otherWorktrees(repository: Repository): Promise<Repository[]> {
  const listing = await queryGit(repository, "worktree", (git) => git.raw("worktree", "list", "--porcelain"));
  const worktrees = await openEach(repository, listing.match(/(?<=^worktree ).*/gm) ?? []);
  return worktrees.filter(({ bare, gitDir }) => !bare && gitDir !== repository.gitDir);
}

/** The submodules that are checked out. */
export async function submodules(repository: Repository): Promise<Repository[]> {
  if (!existsSync(path.join(repository.root, ".gitmodules"))) return [];
  const args = ["config", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"];
  const listing = await queryGit(repository, "config", (git) => git.raw(args), [NOT_FOUND]);
  const folders = (listing.match(/(?<=\.path ).*/g) ?? []).map((folder) => path.resolve(repository.root, folder));
  return openEach(repository, folders);
}

async function openEach(repository: Repository, folders: readonly string[]): Promise<Repository[]> {
  const checkedOut = folders.filter((folder) => existsSync(path.join(folder, ".git")));
  const context = await elsewhere(repository, repository.root);
  const opened = await Promise.all(checkedOut.map((cwd) => findRepository({ ...context, cwd })));
  return opened.filter((found) => found !== undefined);
}
