"use strict";

const isSection = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function merge(target, patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (isSection(value) && isSection(target[key])) {
      merge(target[key], value);
    } else {
      target[key] = value;
    }
  }
  return target;
}

async function patchPreferences(store, userId, requestBody) {
  const patch = JSON.parse(requestBody);
  if (typeof patch !== "object" || patch === null) throw new TypeError("The body must be a JSON object");
  return store.update(userId, (current) => merge(structuredClone(current), patch));
}

module.exports = { patchPreferences };
