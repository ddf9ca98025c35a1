import assert from "node:assert/strict";
import { summarize } from "./src/loadtest/summary";

const summary = summarize([9, 80, 700, 1000].map((durationMs) => ({ status: 500, durationMs })));
const wrong = [summary?.medianMs !== 80 && "median", summary?.serverErrorRate !== 1 && "errors"].filter(Boolean);
assert.equal(wrong.length, 0, `wrong: ${wrong}`);
