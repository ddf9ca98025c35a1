const PERIOD_MS = 30 * 24 * 60 * 60 * 1000;

/** When the subscription is charged for the nth time after it began. */
export function renewalDate(startedAt: Date, nth: number): Date {
  return new Date(startedAt.getTime() + nth * PERIOD_MS);
}

export function upcomingRenewals(startedAt: Date, charged: number, count: number): Date[] {
  return Array.from({ length: count }, (_, offset) => renewalDate(startedAt, charged + offset + 1));
}
