/** Nearest-rank percentile of a non-empty list in ascending order. */
function percentile(ascending, percent) {
  return ascending[Math.ceil((percent * ascending.length) / 100) - 1];
}

export function summarise(samples) {
  const durations = samples.filter((sample) => sample.ok).map((sample) => sample.durationMs);
  if (durations.length === 0) return null;

  const total = durations.reduce((sum, duration) => sum + duration, 0);
  const ascending = durations.toSorted();
  return {
    requests: samples.length,
    failures: samples.length - durations.length,
    meanMs: total / durations.length,
    medianMs: percentile(ascending, 50),
    p95Ms: percentile(ascending, 95),
  };
}
