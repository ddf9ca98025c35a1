import assert from "node:assert/strict";
import { renewalDate } from "./src/billing/renewals";

const day = renewalDate(new Date("2025-01-31T09:00:00Z"), 1).toISOString().slice(0, 10);
assert.equal(day, "2025-02-28", `the February renewal is on ${day}`);
