import type { TestContext } from "vitest";
import { type Script, useModel } from "../support/model-server.ts";
import { type Files, filler, Sandbox } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import { GitHubServer, PULL_URL } from "./github-server.ts";

export const BUG = "const last = items[items.length];";

/** A pull request that makes `change` to `base`, a model, and the command, run outside any repository. */
export async function openPull(context: TestContext, base: Files, change: Files, ...replies: Script[]) {
  needPrograms(context, "gh");
  const origin = new Sandbox().init("origin");
  origin.seed({ "README.md": filler(3), ...base });
  origin.git("switch", "--quiet", "--create", "feature");
  const head = origin.seed(change);
  const github = await new GitHubServer(origin).start();
  const model = await useModel(origin, ...replies);
  const run = (...flags: string[]) => origin.box.home.cli(["remote", "pr", PULL_URL, ...flags]);
  return { origin, head, github, model, run };
}
