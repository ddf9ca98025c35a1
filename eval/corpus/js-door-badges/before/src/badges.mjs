const revoked = new Set();

export function revoke(badgeId) {
  revoked.add(badgeId);
}

export function isActive(badgeId) {
  return !revoked.has(badgeId);
}
