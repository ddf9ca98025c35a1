import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { createVault } from "./lib/vault.mjs";

const vault = createVault(randomBytes(32));
const [first, second] = [1, 2].map((id) => vault.seal(id, "the same words in both notes"));
assert.equal(vault.open(1, first), "the same words in both notes");
assert.notDeepEqual(first.subarray(28), second.subarray(28), "two notes share a keystream");
