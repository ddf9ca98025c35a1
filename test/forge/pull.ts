import type { TestContext } from "vitest";
import { type Script, useModel } from "../support/model-server.ts";
import { type Files, filler, type Place, Sandbox } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import type { ForgeServer } from "./forge-server.ts";
import { GitHubServer } from "./github-server.ts";
import { GitLabServer } from "./gitlab-server.ts";

export const BUG = "const last = items[items.length];";
export const ADDS_BUG = { "list.js": `${BUG}\n` };
export const bug = (more = {}) => ({ file: "list.js", evidence: BUG, ...more });

/** Opens a pull request that makes `change` to `base`, with a model. `run` is on a fresh machine: in no repository. */
function opener<Server extends ForgeServer>(start: (origin: Place, context: TestContext) => Promise<Server>) {
  return async (context: TestContext, base: Files, change: Files, ...replies: Script[]) => {
    const origin = new Sandbox().init("origin");
    origin.seed({ "README.md": filler(3), ...base });
    origin.git("switch", "--quiet", "--create", "feature");
    const head = origin.seed(change);
    const forge = await start(origin, context);
    const model = await useModel(origin, ...replies);
    const run = (...flags: string[]) => origin.box.home.cli([...forge.command, ...flags]);
    return { origin, head, forge, model, run };
  };
}

export const openPull = opener((origin, context) => {
  needPrograms(context, "gh");
  return new GitHubServer(origin).start();
});

export const openMergeRequest = opener((origin) => new GitLabServer(origin).start());

export const FORGES = [
  { name: "GitHub", open: openPull },
  { name: "GitLab", open: openMergeRequest },
];
