// For a model that the harness cannot call: its prompts go out as files, and its replies come back as files.
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import type { ContextMode } from "../src/config/config.ts";
import { NO_USAGE } from "../src/findings/report.ts";
import type { GitContext } from "../src/git/run.ts";
import type { Provider } from "../src/providers/provider.ts";
import { showPrompts } from "../src/review/preview.ts";
import { UserError } from "../src/support/errors.ts";
import { readOptionalText, writeFileAtomic } from "../src/support/files.ts";
import type { Trial } from "./score.ts";
import { type Case, type Subject, withStage } from "./stage.ts";
import { promptId, runTrial } from "./trial.ts";

/** Its window is so large that no change is split. */
const ANY_MODEL: Subject = {
  provider: "openai-compatible",
  model: "elsewhere",
  context_window: 1_000_000,
  verify: false,
};

/** Writes `prompts/ID.json` for each fixture, and makes `replies/1/` for the first run's `ID.txt`. */
export function exportPrompts(
  folder: string,
  fixtures: readonly Case[],
  context: GitContext,
  mode?: ContextMode,
): Promise<void> {
  return withStage({ ...ANY_MODEL, context: mode }, context, async (stage) => {
    const prompts = new Map<string, unknown>();
    for (const fixture of fixtures) {
      for (const prompt of (await showPrompts(await stage.requestFor(fixture))).prompts)
        prompts.set(promptId(prompt), prompt);
    }
    // In order of id, so that the files' times do not tell a change from its twin.
    for (const id of [...prompts.keys()].sort()) {
      writeFileAtomic(path.join(folder, "prompts", `${id}.json`), `${JSON.stringify(prompts.get(id), null, 2)}\n`);
    }
    mkdirSync(path.join(folder, "replies", "1"), { recursive: true });
  });
}

/** Each folder in `replies/` is one run. A missing reply is an error; one that needs a repair is degraded. */
export function scoreReplies(
  folder: string,
  fixtures: readonly Case[],
  context: GitContext,
  mode?: ContextMode,
): Promise<Trial[]> {
  const runs = runFolders(path.join(folder, "replies"));
  return withStage({ ...ANY_MODEL, context: mode }, context, async (stage) => {
    const trials: Trial[] = [];
    for (const [index, run] of runs.entries()) {
      for (const fixture of fixtures) trials.push(await runTrial(stage, fixture, index + 1, repliesIn(run)));
    }
    return trials;
  });
}

function runFolders(replies: string): string[] {
  const entries = existsSync(replies) ? readdirSync(replies, { withFileTypes: true }) : [];
  const runs = entries.filter((entry) => entry.isDirectory()).map(({ name }) => path.join(replies, name));
  if (runs.length > 0) return runs.sort();
  throw new UserError(`${replies} holds no run.`, { hint: "Save the reply to prompts/ID.json as replies/1/ID.txt." });
}

function repliesIn(run: string): Provider {
  return {
    async complete(prompt) {
      const file = path.join(run, `${promptId(prompt)}.txt`);
      const text = readOptionalText(file);
      if (text === undefined) throw new UserError(`${file} is missing.`);
      return { text, stop: "done", usage: NO_USAGE };
    },
  };
}
