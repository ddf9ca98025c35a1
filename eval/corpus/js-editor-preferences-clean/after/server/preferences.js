"use strict";

const isSection = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function merge(current, patch) {
  const merged = new Map(Object.entries(current));
  for (const [key, value] of Object.entries(patch)) {
    const existing = merged.get(key);
    merged.set(key, isSection(value) && isSection(existing) ? merge(existing, value) : value);
  }
  return Object.fromEntries(merged);
}

async function patchPreferences(store, userId, requestBody) {
  const patch = JSON.parse(requestBody);
  if (typeof patch !== "object" || patch === null) throw new TypeError("The body must be a JSON object");
  return store.update(userId, (current) => merge(current, patch));
}

module.exports = { patchPreferences };
