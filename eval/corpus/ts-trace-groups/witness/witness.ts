import assert from "node:assert/strict";
import { toLanes } from "./src/timeline/lanes";

const spans = Array.from({ length: 2000 }, (_, startUs) => ({ service: "etl", startUs, durationUs: 1 }));
// Spreading an array goes through its iterator, which gives a count of copied elements with no clock.
let copied = 0;
const iterate = Array.prototype[Symbol.iterator];
Array.prototype[Symbol.iterator] = function (this: unknown[]) {
  copied += this.length;
  return iterate.call(this);
};
const lanes = toLanes(spans);
Array.prototype[Symbol.iterator] = iterate;
assert.equal(lanes[0].spans.length, 2000);
assert.ok(copied < 20_000, `${copied} spans were copied`);
