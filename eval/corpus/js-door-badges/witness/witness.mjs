import assert from "node:assert";
import { revoke } from "./src/badges.mjs";
import { onSwipe } from "./src/turnstile.mjs";

await revoke("b-7");
const result = await onSwipe({ read: async () => "b-7" }, { open: () => "open", showRed: () => "red" });
assert.equal(result, "red", "a revoked badge opened the door");
