import { store } from "./store.mjs";

export async function revoke(badgeId) {
  await store.put(`revoked/${badgeId}`, true);
}

export async function isActive(badgeId) {
  return !(await store.get(`revoked/${badgeId}`));
}
