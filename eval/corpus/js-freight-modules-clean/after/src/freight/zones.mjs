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

export function zoneOf(address) {
  const zone = ZONES.get(address.country);
  if (!zone) throw new RangeError(`We do not deliver to ${address.country}`);
  return zone;
}

export function isIsland(address) {
  const pattern = ISLAND_POSTCODES.get(address.country);
  return pattern?.test(address.postcode.replaceAll(" ", "")) ?? false;
}
