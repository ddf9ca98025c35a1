import assert from "node:assert/strict";
import preferences from "./server/preferences.js";

const store = { update: async (_id, change) => change({ font: { size: 12, family: "mono" } }) };
const patch = (body) => preferences.patchPreferences(store, 1, body);
assert.deepEqual(await patch('{"font":{"size":14}}'), { font: { size: 14, family: "mono" } });
await patch('{"__proto__":{"marker":true}}');
assert.equal({}.marker, undefined, "Object.prototype was changed");
