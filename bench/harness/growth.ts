import type { Bench } from "./bench.ts";
import { type Contender, ratio } from "./measure.ts";

/** Runs one job at two sizes, and holds the larger to 300 MB and to a time that grows no faster than the size. */
export function checkGrowth(bench: Bench, small: Contender, large: Contender, factor: number): void {
  const [ofSmall, ofLarge] = bench.compare([small, large], { rounds: 3, warmUps: 0, resources: true });
  bench.target(`peak memory in MB (${large.name})`, ofLarge?.peakMb ?? Number.NaN, { atMost: 300 });
  // A quarter on top allows for noise; quadratic growth would be far beyond it.
  bench.target(`the time for ${factor} times the size`, ratio(ofLarge, ofSmall), { atMost: factor * 1.25 });
}
