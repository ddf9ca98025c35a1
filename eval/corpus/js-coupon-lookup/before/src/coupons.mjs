const revoked = new Set();

export function revoke(code) {
  revoked.add(code);
}

export function isRedeemable(coupon, now) {
  return coupon.expiresAt > now && !revoked.has(coupon.code);
}
