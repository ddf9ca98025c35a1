// Reads single folders and files of a commit.
import { type GitContext, git, gitFailure, tryGit } from "./run.ts";

export interface TreeEntry {
  /** From the repository's root. */
  readonly path: string;
  readonly mode: string;
  readonly type: string;
  readonly id: string;
}

export interface TreeReader {
  /** `folder` is undefined for the root. */
  listFolder(commit: string, folder?: TreeEntry): Promise<TreeEntry[]>;
  readBlob(file: TreeEntry): Promise<Buffer>;
}

export function treeReader(context: GitContext): TreeReader {
  return {
    async listFolder(commit, folder) {
      const listing = await git(context, ["ls-tree", "-z", "--full-tree", folder?.id ?? commit]);
      // `MODE TYPE ID<tab>NAME`
      return [...listing.matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)/g)].map(
        ([, mode = "", type = "", id = "", name = ""]) => ({
          mode,
          type,
          id,
          path: folder ? `${folder.path}/${name}` : name,
        }),
      );
    },
    async readBlob({ id }) {
      const args = ["cat-file", "blob", id];
      const result = await tryGit(context, args);
      if (result.status !== 0) throw gitFailure(args, result);
      return result.stdout;
    },
  };
}
