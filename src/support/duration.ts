const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h)/g;
/** Timers fire at once beyond this, which is 24 days. */
const LONGEST = 2 ** 31 - 1;

/** Milliseconds in `90s`, `10m`, `1m30s` or a bare number of seconds; undefined for anything else, or zero. */
export function parseDuration(duration: string | number): number | undefined {
  const text = String(duration).toLowerCase().replaceAll(" ", "");
  const withUnit = /^[\d.]+$/.test(text) ? `${text}s` : text;
  if (withUnit.length > 40 || withUnit.replace(PART, "") !== "") return undefined;
  const parts = [...withUnit.matchAll(PART)];
  const total = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (MILLISECONDS[unit] ?? 0), 0);
  return total > 0 ? Math.min(Math.ceil(total), LONGEST) : undefined;
}
