import { isRedeemable } from "./coupons.mjs";

export async function giftCardPrice(shop, designId, coupon) {
  const { priceCents } = await shop.designs.get(designId);
  const applies = coupon?.coversGiftCards && isRedeemable(shop.store, coupon, shop.now());
  return applies ? Math.max(0, priceCents - coupon.cents) : priceCents;
}
