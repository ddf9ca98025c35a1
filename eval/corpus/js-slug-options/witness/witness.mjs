import assert from "node:assert/strict";
import { slugify } from "./index.js";

assert.equal(slugify("Crème brûlée"), "creme-brulee");
assert.equal(slugify("Annual report", "_"), "annual_report", "an existing call changed its result");
