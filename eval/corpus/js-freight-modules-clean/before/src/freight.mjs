const ZONES = new Map([
  ["NL", "home"],
  ["BE", "near"],
  ["DE", "near"],
  ["LU", "near"],
  ["AT", "union"],
  ["DK", "union"],
  ["ES", "union"],
  ["FR", "union"],
  ["IT", "union"],
  ["PL", "union"],
  ["CH", "customs"],
  ["GB", "customs"],
  ["NO", "customs"],
]);

const ISLAND_POSTCODES = new Map([
  ["DE", /^(18565|25849|25938|27498)$/],
  ["ES", /^07\d{3}$/],
  ["FR", /^20\d{3}$/],
  ["IT", /^0[789]\d{3}$/],
]);

function zoneOf(address) {
  const zone = ZONES.get(address.country);
  if (!zone) throw new RangeError(`We do not deliver to ${address.country}`);
  return zone;
}

function isIsland(address) {
  const pattern = ISLAND_POSTCODES.get(address.country);
  return pattern?.test(address.postcode.replaceAll(" ", "")) ?? false;
}

const MAX_GRAMS = 30_000;
const CUBIC_CM_PER_GRAM = 5;

const BANDS = [
  { upToGrams: 2000, cents: { home: 495, near: 895, union: 1295, customs: 1895 } },
  { upToGrams: 5000, cents: { home: 695, near: 1195, union: 1795, customs: 2495 } },
  { upToGrams: 10_000, cents: { home: 895, near: 1595, union: 2395, customs: 3395 } },
  { upToGrams: 20_000, cents: { home: 1395, near: 2295, union: 3395, customs: 4795 } },
  { upToGrams: MAX_GRAMS, cents: { home: 1895, near: 3095, union: 4595, customs: 6495 } },
];

function billableGrams(parcel) {
  const { lengthCm, widthCm, heightCm, grams } = parcel;
  if (![lengthCm, widthCm, heightCm, grams].every((size) => Number.isFinite(size) && size > 0)) {
    throw new RangeError("A parcel needs a positive size and weight");
  }
  const volumetric = (lengthCm * widthCm * heightCm) / CUBIC_CM_PER_GRAM;
  const billable = Math.ceil(Math.max(grams, volumetric) / 500) * 500;
  if (billable > MAX_GRAMS) throw new RangeError("This parcel has to go by pallet");
  return billable;
}

function baseCents(grams, zone) {
  for (const band of BANDS) {
    if (grams <= band.upToGrams) return band.cents[zone];
  }
}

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

function surchargesFor(parcel, address) {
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

const WORKING_DAYS = { home: 1, near: 2, union: 4, customs: 6 };
const FERRY_DAYS = 2;
const CUT_OFF_HOUR_UTC = 15;

function isWeekend(date) {
  return date.getUTCDay() === 0 || date.getUTCDay() === 6;
}

function nextWorkingDay(date) {
  const next = new Date(date);
  do {
    next.setUTCDate(next.getUTCDate() + 1);
  } while (isWeekend(next));
  return next;
}

function collectionDay(bookedAt) {
  const inTime = !isWeekend(bookedAt) && bookedAt.getUTCHours() < CUT_OFF_HOUR_UTC;
  return inTime ? bookedAt : nextWorkingDay(bookedAt);
}

function earliestDelivery(address, bookedAt) {
  const days = WORKING_DAYS[zoneOf(address)] + (isIsland(address) ? FERRY_DAYS : 0);
  let date = collectionDay(bookedAt);
  for (let day = 0; day < days; day++) {
    date = nextWorkingDay(date);
  }
  return date.toISOString().slice(0, 10);
}

const FUEL_PERCENT = 8;

export function quoteParcel(parcel, address, bookedAt) {
  const grams = billableGrams(parcel);
  const carriage = baseCents(grams, zoneOf(address));
  const lines = [
    { label: `Carriage, ${grams / 1000} kg`, cents: carriage },
    { label: "Fuel", cents: Math.round((carriage * FUEL_PERCENT) / 100) },
    ...surchargesFor(parcel, address),
  ];
  return {
    lines,
    totalCents: lines.reduce((sum, line) => sum + line.cents, 0),
    earliestDelivery: earliestDelivery(address, bookedAt),
  };
}

export function quoteConsignment(parcels, address, bookedAt) {
  if (parcels.length === 0) throw new RangeError("A consignment needs a parcel");
  const quotes = parcels.map((parcel) => quoteParcel(parcel, address, bookedAt));
  return {
    parcels: quotes,
    totalCents: quotes.reduce((sum, quote) => sum + quote.totalCents, 0),
    earliestDelivery: quotes[0].earliestDelivery,
  };
}
