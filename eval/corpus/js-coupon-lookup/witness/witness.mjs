import assert from "node:assert/strict";
import { giftCardPrice } from "./src/gift-cards.mjs";

const shop = {
  now: () => 0,
  store: { hasMember: async (_set, code) => code === "OLD" },
  designs: { get: async () => ({ priceCents: 2500 }) },
};
const price = (code) => giftCardPrice(shop, 1, { code, cents: 500, expiresAt: 1, coversGiftCards: true });
assert.equal(await price("NEW"), 2000);
assert.equal(await price("OLD"), 2500, "a revoked coupon was applied");
