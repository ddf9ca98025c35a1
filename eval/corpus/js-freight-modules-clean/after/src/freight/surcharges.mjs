import { isIsland, zoneOf } from "./zones.mjs";

const ISLAND_CENTS = 750;
const CUSTOMS_CENTS = 1200;
const LONG_PARCEL_CENTS = 950;
const LONG_PARCEL_CM = 120;
const FREE_COVER_CENTS = 10_000;
const COVER_PERCENT = 2;

function coverCents(declaredCents) {
  const uncovered = Math.max(0, declaredCents - FREE_COVER_CENTS);
  return Math.ceil((uncovered * COVER_PERCENT) / 100);
}

function longestSide({ lengthCm, widthCm, heightCm }) {
  return Math.max(lengthCm, widthCm, heightCm);
}

export function surchargesFor(parcel, address) {
  const lines = [];
  if (isIsland(address)) {
    lines.push({ label: "Island delivery", cents: ISLAND_CENTS });
  }
  if (zoneOf(address) === "customs") {
    lines.push({ label: "Customs handling", cents: CUSTOMS_CENTS });
  }
  if (longestSide(parcel) > LONG_PARCEL_CM) {
    lines.push({ label: "Long parcel", cents: LONG_PARCEL_CENTS });
  }
  const cover = coverCents(parcel.declaredCents ?? 0);
  if (cover > 0) {
    lines.push({ label: "Extra cover", cents: cover });
  }
  return lines;
}
