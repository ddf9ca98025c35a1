export interface Span {
  service: string;
  startUs: number;
  durationUs: number;
}

export interface Lane {
  title: string;
  spans: readonly Span[];
}

/** Lays out a trace. Batch jobs produce traces of 200,000 spans and more, mostly from one service. */
export function toLanes(spans: readonly Span[]): Lane[] {
  const ordered = [...spans].sort((a, b) => a.startUs - b.startUs);
  const byService = ordered.reduce(
    (lanes, span) => lanes.set(span.service, [...(lanes.get(span.service) ?? []), span]),
    new Map<string, Span[]>(),
  );
  return Array.from(byService, ([title, laneSpans]) => ({ title, spans: laneSpans }));
}
