export interface Sample {
  status: number;
  durationMs: number;
}

export interface Summary {
  requests: number;
  meanMs: number;
}

export function summarize(samples: readonly Sample[]): Summary | undefined {
  if (samples.length === 0) return undefined;
  const durations = samples.map((sample) => sample.durationMs);
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  return { requests: samples.length, meanMs: total / samples.length };
}
