import { surchargesFor } from "./surcharges.mjs";
import { earliestDelivery } from "./transit.mjs";
import { baseCents, billableGrams } from "./weights.mjs";
import { zoneOf } from "./zones.mjs";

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
