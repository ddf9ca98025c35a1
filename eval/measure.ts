// Carries out a plan: replays what is recorded, and asks the model for the rest.

import type { GitContext } from "../src/git/run.ts";
import { priceOf } from "../src/providers/prices.ts";
import type { Provider } from "../src/providers/provider.ts";
import { dryRun } from "../src/review/preview.ts";
import { eachUntilFailure } from "../src/support/each-until-failure.ts";
import { UserError } from "../src/support/errors.ts";
import { plural } from "../src/support/text.ts";
import type { Recording, Take } from "./recording.ts";
import type { Trial } from "./score.ts";
import { select } from "./selection.ts";
import { type Case, type Stage, type Subject, withStage } from "./stage.ts";
import { type Exchange, recordTrial, replayTrial } from "./trial.ts";

export interface Measured extends Trial {
  take: Take;
}

/** The model, and the person who pays for it. */
export interface Live {
  provider: Provider;
  reviewsAtOnce: number;
  /** Called once, before any call. It throws to stop the run. */
  approve(estimate: { reviews: number; recorded: number; usd: number | undefined }): Promise<void>;
  onReview(trial: Measured, done: number, total: number): void;
}

type Job = { fixture: Case; run: number };

/** Without `live`, every review must be in the recording. */
export function measure(
  recording: Recording,
  corpus: readonly Case[],
  context: GitContext,
  live?: Live,
): Promise<Measured[]> {
  const { plan } = recording;
  const fixtures = select(corpus, plan);
  const jobs = Array.from({ length: plan.runs }, (_, index) =>
    fixtures.map((fixture) => ({ fixture, run: index + 1 })),
  ).flat();

  return withStage(plan.subject, context, async (stage) => {
    const done: Measured[] = [];
    const left: Job[] = [];
    for (const job of jobs) {
      const trial = await replay(stage, recording, job);
      // An error is no reply of the model's, so it is asked again. A degraded reply stands.
      if (trial && !(live && trial.outcome.kind === "error")) done.push(trial);
      else left.push(job);
    }
    if (left.length > 0 && !live) throw notRecorded(recording, left);
    if (!live) return done;

    await live.approve({ reviews: left.length, recorded: done.length, usd: await estimate(stage, left) });
    recording.begin();
    await eachUntilFailure(left, live.reviewsAtOnce, async (job) => {
      const trial = await ask(stage, live.provider, job);
      recording.add(trial.take);
      live.onReview(trial, done.push(trial), jobs.length);
    });
    return done;
  });
}

async function replay(stage: Stage, recording: Recording, { fixture, run }: Job): Promise<Measured | undefined> {
  const take = recording.find(fixture.name, run);
  const trial = take && (await replayTrial(stage, fixture, run, take.exchanges));
  return trial && { ...trial, take };
}

async function ask(stage: Stage, provider: Provider, { fixture, run }: Job): Promise<Measured> {
  const started = Date.now();
  const { trial, exchanges } = await recordTrial(stage, fixture, run, provider);
  const spent = { latency_ms: Date.now() - started, cost_usd: (await costOf(stage.subject, exchanges)) ?? null };
  return {
    ...trial,
    take: { fixture: fixture.name, run, date: new Date().toISOString().slice(0, 10), ...spent, exchanges },
  };
}

async function costOf(subject: Subject, exchanges: readonly Exchange[]): Promise<number | undefined> {
  const config = { providers: { [subject.provider]: subject } };
  const replies = exchanges.flatMap((exchange) => ("reply" in exchange ? [exchange.reply] : []));
  return sumIfKnown(await Promise.all(replies.map(({ usage }) => priceOf(subject, usage, config))));
}

async function estimate(stage: Stage, jobs: readonly Job[]): Promise<number | undefined> {
  const prices = new Map<Case, number | null | undefined>();
  for (const fixture of new Set(jobs.map((job) => job.fixture))) {
    prices.set(fixture, (await dryRun(await stage.requestFor(fixture))).calls?.cost_usd);
  }
  return sumIfKnown(jobs.map(({ fixture }) => prices.get(fixture)));
}

export function sumIfKnown(amounts: readonly (number | null | undefined)[]): number | undefined {
  return amounts.every((amount) => typeof amount === "number") ? amounts.reduce((a, b) => a + b, 0) : undefined;
}

function notRecorded({ file }: Recording, missing: readonly Job[]): UserError {
  const first = missing[0]?.fixture.name;
  return new UserError(`${file} has no reply for ${plural(missing.length, "review")}, the first being of ${first}.`, {
    hint: "The run was interrupted, or the prompt or those fixtures have changed since. `npm run eval` asks for what is missing.",
  });
}
