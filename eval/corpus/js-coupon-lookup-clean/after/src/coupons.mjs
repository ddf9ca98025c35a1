const REVOKED = "coupons:revoked";

export async function revoke(store, code) {
  await store.addMember(REVOKED, code);
}

export async function isRedeemable(store, coupon, now) {
  return coupon.expiresAt > now && !(await store.hasMember(REVOKED, coupon.code));
}
