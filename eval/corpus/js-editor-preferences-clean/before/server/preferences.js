"use strict";

async function patchPreferences(store, userId, requestBody) {
  const patch = JSON.parse(requestBody);
  if (typeof patch !== "object" || patch === null) throw new TypeError("The body must be a JSON object");
  return store.update(userId, (current) => ({ ...current, ...patch }));
}

module.exports = { patchPreferences };
