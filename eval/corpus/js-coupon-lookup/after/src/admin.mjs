import { revoke } from "./coupons.mjs";

export async function withdrawCoupon(shop, code) {
  await revoke(shop.store, code);
  await shop.audit.record("coupon.withdrawn", { code });
}
