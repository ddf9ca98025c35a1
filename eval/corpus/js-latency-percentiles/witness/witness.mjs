import assert from "node:assert/strict";
import { summarise } from "./lib/summary.mjs";

const summary = summarise([8, 95, 120, 1400, 30].map((durationMs) => ({ ok: true, durationMs })));
assert.equal(summary.medianMs, 95, "the median is wrong");
assert.equal(summary.p95Ms, 1400);
