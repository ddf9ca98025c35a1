export interface Sample {
  status: number;
  durationMs: number;
}

export interface Summary {
  requests: number;
  meanMs: number;
  medianMs: number;
  p95Ms: number;
  /** The share of requests answered with a 5xx status. */
  serverErrorRate: number;
}

/** Nearest-rank percentiles of a list that is not empty. */
function percentiles(values: readonly number[]): { medianMs: number; p95Ms: number } {
  const sorted = [...values].sort((a, b) => a - b);
  const at = (percent: number) => sorted[Math.ceil((percent * sorted.length) / 100) - 1];
  return { medianMs: at(50), p95Ms: at(95) };
}

export function summarize(samples: readonly Sample[]): Summary | undefined {
  if (samples.length === 0) return undefined;
  const durations = samples.map((sample) => sample.durationMs);
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  const serverErrors = samples.filter(({ status }) => status >= 500 && status < 600);
  return {
    requests: samples.length,
    meanMs: total / samples.length,
    ...percentiles(durations),
    serverErrorRate: serverErrors.length / samples.length,
  };
}
