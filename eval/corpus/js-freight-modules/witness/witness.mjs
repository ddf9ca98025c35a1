import assert from "node:assert/strict";
import { quoteConsignment } from "./src/freight.mjs";

function carriage(grams) {
  const parcel = { lengthCm: 10, widthCm: 10, heightCm: 10, grams };
  return quoteConsignment([parcel], { country: "NL", postcode: "1011" }, new Date(0)).parcels[0].lines[0].cents;
}
assert.equal(carriage(900), 495);
assert.equal(carriage(2000), 495, "a parcel on a band's limit was overcharged");
