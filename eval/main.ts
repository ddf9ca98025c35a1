// npm run eval: measures how well a model reviews the corpus. docs/eval.md is the manual.
import { existsSync } from "node:fs";
import path from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { canAsk, confirm } from "../src/cli/ask.ts";
import { choiceOption, repeatable, withOptions } from "../src/cli/flags.ts";
import { CONTEXT_MODES, type Config, type ContextMode, defaultConfig } from "../src/config/config.ts";
import { resolveConfig } from "../src/config/resolve.ts";
import { openRepository } from "../src/git/repository.ts";
import { chooseModel } from "../src/providers/choose.ts";
import { connect } from "../src/providers/connect.ts";
import { dollars } from "../src/report/view.ts";
import { describeError, UserError } from "../src/support/errors.ts";
import { Exit } from "../src/support/exit.ts";
import { plural } from "../src/support/text.ts";
import { exportPrompts, scoreReplies } from "./elsewhere.ts";
import { loadFixtures } from "./fixtures.ts";
import { formatMined, formatMinedScore, formatResult, formatScores, formatTrial, seconds } from "./format.ts";
import { LOCAL_MODEL, startLocalOllama } from "./local-model.ts";
import { type Live, measure } from "./measure.ts";
import { mine } from "./mine.ts";
import { Recording } from "./recording.ts";
import { markStale, readResults, saveResult, summarize, writeResults } from "./results.ts";
import { score, scoreApart, type Trial } from "./score.ts";
import { select } from "./selection.ts";
import type { Case } from "./stage.ts";

const RESULTS = path.join("eval", "results.json");
const RECORDINGS = path.join("eval", "recordings");
const REVIEWS_AT_ONCE = 4;
const MOST_MINED = 30;

interface RunFlags {
  provider: string;
  model?: string;
  runs: number;
  only?: string[];
  jobs?: number;
  context?: ContextMode;
  verify?: boolean;
  fresh?: boolean;
  yes?: boolean;
}

const interruption = new AbortController();
const here = { cwd: process.cwd(), env: process.env, signal: interruption.signal };

async function runConfigured(flags: RunFlags): Promise<void> {
  await run((await resolveConfig(here)).config, flags);
}

async function runLocally(flags: Omit<RunFlags, "provider">): Promise<void> {
  const { url, stop } = await startLocalOllama();
  const ollama = { model: LOCAL_MODEL.name, base_url: url, context_window: LOCAL_MODEL.contextWindow };
  await run({ ...defaultConfig(), providers: { ollama } }, { ...flags, provider: "ollama" }).finally(stop);
}

async function run(config: Config, flags: RunFlags): Promise<void> {
  const { recording, live } = await goLive(config, flags, RECORDINGS);
  await measureAndReport(recording, live);
}

/** `folder` takes the recording. */
async function goLive(config: Config, flags: RunFlags, folder: string): Promise<{ recording: Recording; live: Live }> {
  const choice = chooseModel(config, here.env, flags);
  const { provider, model, contextWindow } = choice;
  const { pricing } = config.providers[provider] ?? {};
  const context = flags.context === defaultConfig().review.context ? undefined : flags.context;
  const subject = { provider, model, context_window: contextWindow, pricing, context, verify: flags.verify ?? false };
  const recording = Recording.open(
    folder,
    { subject, runs: flags.runs, subset: flags.only?.sort() },
    flags.fresh ?? false,
  );
  const live: Live = {
    provider: await connect(choice, config, here.env),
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
  };
  return { recording, live };
}

async function measureAndReport(recording: Recording, live?: Live): Promise<void> {
  const corpus = loadFixtures();
  const result = summarize(recording.plan, corpus, await measure(recording, corpus, here, live));
  saveResult(RESULTS, result, corpus);
  console.log(formatResult(result));
  console.error(`Saved in ${RESULTS}`);
}

type ElsewhereFlags = Pick<RunFlags, "only" | "context">;

async function exportTo(folder: string, cases: readonly Case[], { only, context }: ElsewhereFlags): Promise<void> {
  await exportPrompts(folder, select(cases, { subset: only }), here, withoutTools(context));
  console.log(
    `Save the reply to each ${path.join(folder, "prompts/ID.json")} as ${path.join(folder, "replies/1/ID.txt")}`,
  );
}

async function readReplies(
  folder: string,
  cases: readonly Case[],
  { only, context }: ElsewhereFlags,
): Promise<Trial[]> {
  const trials = await scoreReplies(folder, select(cases, { subset: only }), here, withoutTools(context));
  for (const trial of trials.filter(({ outcome }) => outcome.kind !== "complete")) {
    console.error(`run ${trial.run}  ${trial.fixture.name}: ${formatTrial(trial)}`);
  }
  return trials;
}

function withoutTools(context: ContextMode | undefined): ContextMode | undefined {
  if (context !== "explore") return context;
  throw new UserError("A prompt in a file cannot look anything up.", {
    hint: "Measure explore in a run with --provider.",
  });
}

interface MineFlags extends Omit<RunFlags, "provider"> {
  provider?: string;
  max: number;
  export?: string;
  score?: string;
}

async function mineRepository(folder: string, flags: MineFlags): Promise<void> {
  if (!existsSync(folder))
    throw new UserError(`There is no folder ${folder}.`, { hint: "Clone the repository, and name the clone." });
  const repository = await openRepository({ ...here, cwd: path.resolve(folder) });
  const mined = await mine(repository, flags.max);
  console.log(formatMined(mined));
  if (mined.cases.length === 0) {
    throw new UserError("No commit names an earlier one as the cause of a bug that can be scored.", {
      hint: 'It looks for messages such as "Fixes: ID" and "regression from #12". A shallow clone needs `git fetch --unshallow`.',
    });
  }
  const { provider } = flags;
  if (flags.export) await exportTo(flags.export, mined.cases, flags);
  else if (flags.score) console.log(formatMinedScore(score(await readReplies(flags.score, mined.cases, flags))));
  else if (provider) {
    // The replies quote that repository's code, so they stay out of this project's files.
    const recordings = path.join(".cache", "mined", path.basename(repository.root));
    const { recording, live } = await goLive((await resolveConfig(here)).config, { ...flags, provider }, recordings);
    console.log(formatMinedScore(score(await measure(recording, mined.cases, here, live))));
  } else console.log("To review them, add --provider NAME, or --export FOLDER.");
}

function positive(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(text);
}

const only = () =>
  new Option("--only <text>", "only fixtures with this in their name (repeatable)").argParser(repeatable);
const context = () => choiceOption("--context <mode>", "how much the model sees; recorded apart", CONTEXT_MODES);
const runOptions = () => [
  new Option("--runs <count>").env("COMMITBRIEF_EVAL_RUNS").argParser(positive).default(1),
  only(),
  context(),
  new Option("--verify", "review with --verify; recorded apart"),
  new Option("--fresh", "discard this model's recorded replies"),
];
const provider = () => new Option("--provider <name>").env("COMMITBRIEF_EVAL_PROVIDER");
const modelOptions = () => [
  new Option("--model <name>").env("COMMITBRIEF_EVAL_MODEL"),
  new Option("--jobs <count>", `reviews at once (default: ${REVIEWS_AT_ONCE}; 1 for Ollama)`).argParser(positive),
  new Option("--yes", "accept the estimated cost"),
];

const program = new Command("npm run eval --").exitOverride();
withOptions(
  program.command("run", { isDefault: true }),
  [provider().makeOptionMandatory()],
  modelOptions(),
  runOptions(),
)
  .description("review the corpus with a model, and record the result")
  .action(runConfigured);
withOptions(program.command("mine <repository>"), [provider()], modelOptions(), runOptions())
  .description("find real regressions in a repository's history, and review them")
  .option("--max <count>", "at most this many regressions, and as many clean commits", positive, MOST_MINED)
  .addOption(new Option("--export <folder>", "write their prompts as files").conflicts(["score", "verify"]))
  .addOption(new Option("--score <folder>", "score replies to those prompts").conflicts("verify"))
  .action(mineRepository);
withOptions(program.command("local"), runOptions())
  .description(`the same with ${LOCAL_MODEL.name}, on an Ollama that it starts`)
  .action(runLocally);
program
  .command("rescore <recording>")
  .description("score recorded replies again, with no model")
  .action((file: string) => measureAndReport(Recording.read(file)));
withOptions(program.command("export <folder>"), [only(), context()])
  .description("write the prompts as files")
  .action((folder: string, flags: ElsewhereFlags) => exportTo(folder, loadFixtures(), flags));
withOptions(program.command("score <folder>"), [only(), context()])
  .description("score replies to exported prompts")
  .action(async (folder: string, flags: ElsewhereFlags) => {
    console.log(formatScores(scoreApart(await readReplies(folder, loadFixtures(), flags))));
  });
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
