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
  return [{ title: "All services", spans: ordered }];
}
