import { isRedeemable } from "./coupons.mjs";

export async function basketTotal(shop, basket, coupon) {
  const subtotal = await shop.prices.sum(basket);
  if (!coupon || !(await isRedeemable(shop.store, coupon, shop.now()))) return subtotal;
  return Math.max(0, subtotal - coupon.cents);
}
