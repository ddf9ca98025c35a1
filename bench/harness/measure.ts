// Paired timing: every round runs each contender once, so that a slow moment on the machine hits them alike.
import { spawnSync } from "node:child_process";
import type { Folder } from "./folder.ts";

export interface Contender {
  readonly name: string;
  readonly folder: Folder;
  readonly command: readonly string[];
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** The exit codes that show it did its work. Any other ends the benchmark. 0 when absent. */
  readonly exits?: readonly number[];
  /** For one so slow that fewer rounds have to do. */
  readonly mostRounds?: number;
}

export interface Rounds {
  readonly rounds: number;
  /** Untimed rounds before those. 1 when absent. */
  readonly warmUps?: number;
  /** Also takes processor time and peak memory, through GNU time. */
  readonly resources?: boolean;
}

export interface Timing {
  readonly name: string;
  readonly milliseconds: readonly number[];
  /** Medians. */
  readonly wallMs: number;
  readonly cpuMs?: number;
  /** Of the largest single process, in the worst round. */
  readonly peakMb?: number;
}

interface Sample {
  readonly wallMs: number;
  readonly cpuMs: number;
  readonly peakMb: number;
}

export function measure(contenders: readonly Contender[], { rounds, warmUps = 1, resources }: Rounds): Timing[] {
  const samples = new Map(contenders.map((contender) => [contender, [] as Sample[]]));
  for (let round = -warmUps; round < rounds; round++) {
    for (const contender of round % 2 === 0 ? contenders : contenders.toReversed()) {
      if (round >= (contender.mostRounds ?? rounds)) continue;
      const sample = runOnce(contender, resources);
      if (round >= 0) samples.get(contender)?.push(sample);
    }
  }
  return [...samples].map(([{ name }, taken]) => ({
    name,
    milliseconds: taken.map(({ wallMs }) => wallMs),
    wallMs: median(taken.map(({ wallMs }) => wallMs)),
    cpuMs: resources ? median(taken.map(({ cpuMs }) => cpuMs)) : undefined,
    peakMb: resources ? Math.max(...taken.map(({ peakMb }) => peakMb)) : undefined,
  }));
}

/** One timing for each contender, from those that it got in several scenes. */
export function pooled(scenes: readonly (readonly Timing[])[]): Timing[] {
  return (scenes[0] ?? []).map(({ name }, index) => {
    const milliseconds = scenes.flatMap((timings) => timings[index]?.milliseconds ?? []);
    return { name, milliseconds, wallMs: median(milliseconds) };
  });
}

/** How many times as long `a` took as `b`: the median over the rounds that both ran. NaN when one is absent. */
export function ratio(a: Timing | undefined, b: Timing | undefined): number {
  const ratios = a?.milliseconds.map((time, round) => time / (b?.milliseconds[round] ?? Number.NaN)) ?? [];
  return median(ratios.filter(Number.isFinite));
}

/** How many milliseconds the first took beyond the others together: the median over the rounds. */
export function excess(first: Timing | undefined, ...others: readonly (Timing | undefined)[]): number {
  const less = (time: number, round: number): number =>
    others.reduce((rest, other) => rest - (other?.milliseconds[round] ?? Number.NaN), time);
  return median(first?.milliseconds.map(less) ?? []);
}

export function table(timings: readonly Timing[]): string {
  const rows = timings.map((timing) => [
    timing.name,
    duration(timing.wallMs),
    `${duration(Math.min(...timing.milliseconds))} to ${duration(Math.max(...timing.milliseconds))}`,
    `${ratio(timing, timings[0]).toFixed(2)}x`,
    ...(timing.cpuMs === undefined ? [] : [duration(timing.cpuMs), `${timing.peakMb?.toFixed(0)} MB`]),
  ]);
  const head = ["", "median", "range", "paired", "CPU", "memory"].slice(0, rows[0]?.length);
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function runOnce({ name, folder, command, input, env, exits = [0] }: Contender, resources = false): Sample {
  const [program = "", ...args] = resources ? ["time", "--format", "\n%U %S %M", ...command] : command;
  const started = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    cwd: folder.dir,
    env: { ...folder.env, ...env },
    input,
    stdio: ["pipe", "ignore", "pipe"],
    maxBuffer: Infinity,
  });
  const wallMs = performance.now() - started;
  if (!exits.includes(status ?? -1)) throw new Error(`${name} ended with ${status}: ${error?.message ?? stderr}`);
  const [user = 0, system = 0, kibibytes = 0] = `${stderr}`.trim().split(/\s/).slice(-3).map(Number);
  return { wallMs, cpuMs: (user + system) * 1000, peakMb: (kibibytes * 1024) / 1e6 };
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds.toFixed(1)} ms` : `${(milliseconds / 1000).toFixed(2)} s`;
}
