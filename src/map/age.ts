const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const YEAR = 365.25 * DAY;
const UNITS = [
  { name: "y", length: YEAR },
  { name: "mo", length: YEAR / 12 },
  { name: "d", length: DAY },
  { name: "h", length: 60 * MINUTE },
  { name: "m", length: MINUTE },
];

/** How long before `now`, in its largest whole unit: `5m`, `3d`, `11mo`. */
export function ageOf(date: string, now: number): string {
  const elapsed = now - Date.parse(date);
  // Clocks differ by minutes and time zones by hours; a date further ahead, or one that git cannot read, is wrong.
  if (!(elapsed > -DAY)) return "?";
  const unit = UNITS.find(({ length }) => elapsed >= length);
  return unit ? `${Math.floor(elapsed / unit.length)}${unit.name}` : "now";
}
