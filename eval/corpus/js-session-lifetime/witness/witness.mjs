import assert from "node:assert/strict";
import { loadConfig } from "./src/config.mjs";
import { sessionStore } from "./src/sessions.mjs";

let seconds;
const redis = { set: async (_key, _value, { EX }) => (seconds = EX) };
await sessionStore(redis, loadConfig({ SESSION_TTL: "30m" })).open(1);
assert.ok(seconds < 86_400, "a 30 minute session outlived a day");
assert.equal(seconds, 1800);
