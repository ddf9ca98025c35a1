const MAX_GRAMS = 30_000;
const CUBIC_CM_PER_GRAM = 5;

const BANDS = [
  { upToGrams: 2000, cents: { home: 495, near: 895, union: 1295, customs: 1895 } },
  { upToGrams: 5000, cents: { home: 695, near: 1195, union: 1795, customs: 2495 } },
  { upToGrams: 10_000, cents: { home: 895, near: 1595, union: 2395, customs: 3395 } },
  { upToGrams: 20_000, cents: { home: 1395, near: 2295, union: 3395, customs: 4795 } },
  { upToGrams: MAX_GRAMS, cents: { home: 1895, near: 3095, union: 4595, customs: 6495 } },
];

export function billableGrams(parcel) {
  const { lengthCm, widthCm, heightCm, grams } = parcel;
  if (![lengthCm, widthCm, heightCm, grams].every((size) => Number.isFinite(size) && size > 0)) {
    throw new RangeError("A parcel needs a positive size and weight");
  }
  const volumetric = (lengthCm * widthCm * heightCm) / CUBIC_CM_PER_GRAM;
  const billable = Math.ceil(Math.max(grams, volumetric) / 500) * 500;
  if (billable > MAX_GRAMS) throw new RangeError("This parcel has to go by pallet");
  return billable;
}

export function baseCents(grams, zone) {
  return BANDS.find(({ upToGrams }) => grams < upToGrams).cents[zone];
}
