// What a push newly gives its receiver.
import { missingObject } from "./blobs.ts";
import { diffChanges, type FileChange, isNullId } from "./changes.ts";
import { type Commit, listCommits } from "./commits.ts";
import { ObjectReader } from "./objects.ts";
import { emptyTree } from "./refs.ts";
import type { RefUpdate } from "./remote-refs.ts";
import { type GitContext, git } from "./run.ts";
import { asLines } from "./stream.ts";

/** A pushed ref, with its tags peeled off. */
export interface Tip extends RefUpdate {
  /** What is left under the tags: nearly always a commit, but a tag may point at a tree or a blob. */
  readonly target: { readonly id: string; readonly type: string };
  /** Of the annotated tags on the way, the outermost first. */
  readonly tagMessages: readonly string[];
}

export interface Outgoing {
  readonly tips: readonly Tip[];
  /** Parents before their children. */
  readonly commits: readonly Commit[];
}

/** `has` lists objects whose history the receiver holds already. Those that do not exist here are passed over. */
export async function findOutgoing(
  context: GitContext,
  updates: readonly RefUpdate[],
  has: readonly string[],
): Promise<Outgoing> {
  const sent = updates.filter(({ newId }) => !isNullId(newId));
  const types = await objectTypes(context, [...sent.map(({ newId }) => newId), ...has]);
  const tips = await peelAll(context, sent, types);
  const heads = tips.filter(({ target }) => target.type === "commit").map(({ target }) => target.id);
  const revisions = [...heads, ...has.filter((id) => types.has(id)).map((id) => `^${id}`)];
  const commits = heads.length === 0 ? [] : await listCommits(context, ["--topo-order", "--reverse"], revisions);
  return { tips, commits };
}

/** The files of a tip that is a tree or a blob, as if all were new. A blob goes by its ref's name. */
export async function filesOutsideCommits(context: GitContext, { ref, target }: Tip): Promise<FileChange[]> {
  if (target.type === "blob") return [{ path: ref, newBlob: target.id, mode: "100644" }];
  return target.type === "tree" ? allFiles(context, target.id) : [];
}

async function allFiles(context: GitContext, treeish: string): Promise<FileChange[]> {
  return diffChanges(context, ["diff-tree", "-r"], [await emptyTree(context), treeish]);
}

/** The type of each of `ids` that exists. */
async function objectTypes(context: GitContext, ids: readonly string[]): Promise<Map<string, string>> {
  const answers = await git(context, ["cat-file", "--batch-check", "--buffer"], asLines([...new Set(ids)]));
  return new Map([...answers.matchAll(/^(\w+) (\w+) \d+$/gm)].map(([, id = "", type = ""]) => [id, type]));
}

async function peelAll(context: GitContext, updates: readonly RefUpdate[], types: Map<string, string>): Promise<Tip[]> {
  const reader = new ObjectReader(context);
  try {
    const tips: Tip[] = [];
    for (const update of updates) {
      const type = types.get(update.newId);
      if (type === undefined) throw missingObject(`the object for ${update.ref}`);
      let target = { id: update.newId, type };
      const tagMessages: string[] = [];
      while (target.type === "tag") {
        const tag = await reader.read(target.id);
        const text = tag.kind === "found" ? tag.content.toString() : "";
        const [, id, type, message = ""] = /^object (\w+)\ntype (\w+)\n(?:.*?\n\n(.*))?/s.exec(text) ?? [];
        if (id === undefined || type === undefined) throw missingObject(`the tag for ${update.ref}`);
        tagMessages.push(message);
        target = { id, type };
      }
      tips.push({ ...update, target, tagMessages });
    }
    return tips;
  } finally {
    reader.close();
  }
}
