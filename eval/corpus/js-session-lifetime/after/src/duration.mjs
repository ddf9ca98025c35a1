const UNITS = { s: 1000, m: 60 * 1000, h: 60 * 60 * 1000, d: 24 * 60 * 60 * 1000 };

/** Turns text such as "90s" or "12h" into milliseconds. */
export function parseDuration(text) {
  const match = /^([1-9]\d{0,5})([smhd])$/.exec(text.trim());
  if (!match) throw new RangeError(`"${text}" is not a duration such as 90s, 30m, 12h or 7d`);
  return Number(match[1]) * UNITS[match[2]];
}
