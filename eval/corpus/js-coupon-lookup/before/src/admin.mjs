import { revoke } from "./coupons.mjs";

export async function withdrawCoupon(shop, code) {
  revoke(code);
  await shop.audit.record("coupon.withdrawn", { code });
}
