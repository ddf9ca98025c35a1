import assert from "node:assert";
import { usageOf } from "./src/usage";

assert.equal(usageOf("free", [4096]).isNearLimit, false, "a nearly empty account was warned");
assert.equal(usageOf("free", [499 * 1024 * 1024]).isNearLimit, true);
