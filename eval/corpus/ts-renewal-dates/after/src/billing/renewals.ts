/**
 * When the subscription is charged for the nth time after it began: once in every calendar month,
 * on the day it began, or on the last day of a shorter month.
 */
export function renewalDate(startedAt: Date, nth: number): Date {
  const renewal = new Date(startedAt);
  renewal.setUTCMonth(startedAt.getUTCMonth() + nth);
  const lastDay = new Date(Date.UTC(renewal.getUTCFullYear(), renewal.getUTCMonth() + 1, 0)).getUTCDate();
  renewal.setUTCDate(Math.min(startedAt.getUTCDate(), lastDay));
  return renewal;
}

export function upcomingRenewals(startedAt: Date, charged: number, count: number): Date[] {
  return Array.from({ length: count }, (_, offset) => renewalDate(startedAt, charged + offset + 1));
}
