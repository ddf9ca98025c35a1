import assert from "node:assert/strict";
import { readEnv } from "./src/env";
import { runNightly } from "./src/nightly";

const orders = {
  archiveClosed: async () => {},
  purgeArchived: async () => assert.fail("orders were purged with the switch off"),
};
runNightly(orders, readEnv({ PURGE_ARCHIVED: "false" }));
