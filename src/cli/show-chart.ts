// Writes a map to the place, and at the width, that the output flags ask for.
import { loadOfflineConfig } from "../config/settings.ts";
import type { Repository } from "../git/repository.ts";
import { shallowCommits } from "../git/shallow.ts";
import { createScanner } from "../leaks/scanner.ts";
import type { Chart } from "../map/chart.ts";
import { renderChart } from "../map/render.ts";
import { rangeOf } from "../review/diff/scope.ts";
import { emit, outputStyle } from "./emit.ts";
import type { OutputFlags } from "./flags.ts";
import { type Invocation, notice } from "./invocation.ts";

interface Occasion {
  readonly invocation: Invocation;
  readonly flags: OutputFlags;
  readonly repository: Repository;
  readonly ranges: readonly string[];
}

export async function showChart(chart: Chart, { invocation, flags, repository, ranges }: Occasion): Promise<void> {
  const config = await loadOfflineConfig(repository);
  const { colors } = await outputStyle({ invocation, flags, config });
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const page = { columns: columnsFor(invocation, flags), colors, now: Date.now() };
  emit(await renderChart(chart, scanner, page), { invocation, flags });
  if (!flags.quiet) for (const text of caveats(repository, ranges, chart)) notice(scanner.mask(text, ""));
}

function caveats(repository: Repository, ranges: readonly string[], { entries, isFiltered }: Chart): string[] {
  const [drawn, reviewed] = [ranges.join(" "), rangeOf(ranges).join(" ")];
  const shallow = new Set(shallowCommits(repository));
  return [
    entries.some(({ id }) => shallow.has(id)) &&
      "This clone is shallow; `git fetch --unshallow` brings the older commits.",
    isFiltered &&
      drawn !== reviewed &&
      `A review reads ${drawn} as git diff does. To see what it would take, map ${reviewed}`,
  ].filter((text) => typeof text === "string");
}

/** A terminal's width. For a pipe or a file, COLUMNS if it is exported. */
function columnsFor({ env }: Invocation, { output = "-" }: OutputFlags): number {
  const screen = output === "-" ? process.stdout.columns : undefined;
  return screen || (/^[1-9]\d*$/.test(env.COLUMNS ?? "") ? Number(env.COLUMNS) : Number.POSITIVE_INFINITY);
}
