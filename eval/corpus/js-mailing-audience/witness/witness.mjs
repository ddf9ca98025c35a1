import assert from "node:assert/strict";
import { buildAudience } from "./campaigns/audience.mjs";

let reads = 0;
const contacts = Array.from({ length: 1000 }, (_, i) => ({
  subscribed: true,
  get email() {
    reads++;
    return `reader${i % 900}@example.com`;
  },
}));
assert.equal(buildAudience([{ contacts }]).length, 900);
assert.ok(reads < 20 * contacts.length, "the work grew faster than the list");
