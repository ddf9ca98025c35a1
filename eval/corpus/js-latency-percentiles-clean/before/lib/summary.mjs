export function summarise(samples) {
  const durations = samples.filter((sample) => sample.ok).map((sample) => sample.durationMs);
  if (durations.length === 0) return null;

  const total = durations.reduce((sum, duration) => sum + duration, 0);
  return {
    requests: samples.length,
    failures: samples.length - durations.length,
    meanMs: total / durations.length,
  };
}
