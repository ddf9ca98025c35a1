// npm run eval: measures how well a model reviews the corpus. docs/eval.md is the manual.
import path from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { canAsk, confirm } from "../src/cli/ask.ts";
import { repeatable, withOptions } from "../src/cli/flags.ts";
import { type Config, defaultConfig } from "../src/config/config.ts";
import { resolveConfig } from "../src/config/resolve.ts";
import { chooseModel } from "../src/providers/choose.ts";
import { connect } from "../src/providers/connect.ts";
import { dollars } from "../src/report/view.ts";
import { describeError, UserError } from "../src/support/errors.ts";
import { Exit } from "../src/support/exit.ts";
import { plural } from "../src/support/text.ts";
import { exportPrompts, scoreReplies } from "./elsewhere.ts";
import { loadFixtures } from "./fixtures.ts";
import { formatResult, formatScores, formatTrial, seconds } from "./format.ts";
import { LOCAL_MODEL, startLocalOllama } from "./local-model.ts";
import { type Live, measure } from "./measure.ts";
import { Recording } from "./recording.ts";
import { markStale, readResults, saveResult, summarize, writeResults } from "./results.ts";
import { scoreApart } from "./score.ts";
import { select } from "./selection.ts";

const RESULTS = path.join("eval", "results.json");
const RECORDINGS = path.join("eval", "recordings");
const REVIEWS_AT_ONCE = 4;

interface RunFlags {
  provider: string;
  model?: string;
  runs: number;
  only?: string[];
  jobs?: number;
  verify?: boolean;
  fresh?: boolean;
  yes?: boolean;
}

const interruption = new AbortController();
const place = { cwd: process.cwd(), env: process.env, signal: interruption.signal };

async function runConfigured(flags: RunFlags): Promise<void> {
  await run((await resolveConfig(place)).config, flags);
}

async function runLocally(flags: Omit<RunFlags, "provider">): Promise<void> {
  const { url, stop } = await startLocalOllama();
  const ollama = { model: LOCAL_MODEL.name, base_url: url, context_window: LOCAL_MODEL.contextWindow };
  await run({ ...defaultConfig(), providers: { ollama } }, { ...flags, provider: "ollama" }).finally(stop);
}

async function run(config: Config, flags: RunFlags): Promise<void> {
  const choice = chooseModel(config, place.env, flags);
  const { provider, model, contextWindow } = choice;
  const { pricing } = config.providers[provider] ?? {};
  const subject = { provider, model, context_window: contextWindow, pricing, verify: flags.verify ?? false };
  const recording = Recording.open(
    RECORDINGS,
    { subject, runs: flags.runs, subset: flags.only?.sort() },
    flags.fresh ?? false,
  );
  await measureAndReport(recording, {
    provider: await connect(choice, config, place.env),
    // Ollama answers one at a time, and the wait would count as latency.
    reviewsAtOnce: flags.jobs ?? (provider === "ollama" ? 1 : REVIEWS_AT_ONCE),
    async approve({ reviews, recorded, usd }) {
      const cost = usd === undefined ? "an unknown cost" : `about ${dollars(usd)}`;
      console.error(
        `${plural(reviews, "review")} to ask of ${model}, at ${cost}; ${recorded} already in ${recording.file}`,
      );
      const isCheap = usd !== undefined && usd <= config.cost.warn_threshold_usd;
      if (isCheap || flags.yes || (canAsk() && (await confirm("Go on?")))) return;
      throw new UserError("Nothing was sent.", { hint: "To accept that cost: npm run eval -- --yes" });
    },
    onReview(trial, done, total) {
      const { fixture, run, take } = trial;
      console.error(
        `${done}/${total}  run ${run}  ${fixture.name}: ${formatTrial(trial)} (${seconds(take.latency_ms)})`,
      );
    },
  });
}

async function measureAndReport(recording: Recording, live?: Live): Promise<void> {
  const corpus = loadFixtures();
  const result = summarize(recording.plan, corpus, await measure(recording, corpus, place, live));
  saveResult(RESULTS, result, corpus);
  console.log(formatResult(result));
  console.error(`Saved in ${RESULTS}`);
}

async function exportTo(folder: string, { only }: { only?: string[] }): Promise<void> {
  await exportPrompts(folder, select(loadFixtures(), { subset: only }), place);
  console.log(
    `Save the reply to each ${path.join(folder, "prompts/ID.json")} as ${path.join(folder, "replies/1/ID.txt")}`,
  );
}

async function scoreFolder(folder: string, { only }: { only?: string[] }): Promise<void> {
  const trials = await scoreReplies(folder, select(loadFixtures(), { subset: only }), place);
  for (const trial of trials.filter(({ outcome }) => outcome.kind !== "complete")) {
    console.error(`run ${trial.run}  ${trial.fixture.name}: ${formatTrial(trial)}`);
  }
  console.log(formatScores(scoreApart(trials)));
}

function positive(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(text);
}

const only = () =>
  new Option("--only <text>", "only fixtures with this in their name (repeatable)").argParser(repeatable);
const runOptions = () => [
  new Option("--runs <count>").env("COMMITBRIEF_EVAL_RUNS").argParser(positive).default(1),
  only(),
  new Option("--verify", "review with --verify; recorded apart"),
  new Option("--fresh", "discard this model's recorded replies"),
];

const program = new Command("npm run eval --").exitOverride();
withOptions(program.command("run", { isDefault: true }), runOptions())
  .description("review the corpus with a model, and record the result")
  .addOption(new Option("--provider <name>").env("COMMITBRIEF_EVAL_PROVIDER").makeOptionMandatory())
  .addOption(new Option("--model <name>").env("COMMITBRIEF_EVAL_MODEL"))
  .option("--jobs <count>", `reviews at once (default: ${REVIEWS_AT_ONCE}; 1 for Ollama)`, positive)
  .option("--yes", "accept the estimated cost")
  .action(runConfigured);
withOptions(program.command("local"), runOptions())
  .description(`the same with ${LOCAL_MODEL.name}, on an Ollama that it starts`)
  .action(runLocally);
program
  .command("rescore <recording>")
  .description("score recorded replies again, with no model")
  .action((file: string) => measureAndReport(Recording.read(file)));
program.command("export <folder>").description("write the prompts as files").addOption(only()).action(exportTo);
program
  .command("score <folder>")
  .description("score replies to exported prompts")
  .addOption(only())
  .action(scoreFolder);
program
  .command("mark-stale")
  .description("after an edit to the corpus, mark the results that no longer describe it")
  .action(() => writeResults(RESULTS, markStale(readResults(RESULTS), loadFixtures())));

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    interruption.abort(new UserError("Interrupted.", { hint: "The same command goes on from here." }));
  });
}
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(describeError(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? Exit.pass : Exit.couldNotRun;
}
