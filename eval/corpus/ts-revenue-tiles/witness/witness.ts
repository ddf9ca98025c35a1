import assert from "node:assert/strict";
import { RevenueTiles } from "./src/dashboard/revenue";

const tiles = new RevenueTiles({ revenueCents: async (organisationId) => organisationId * 100 });
tiles
  .total({ organisationId: 1 }, "day")
  .then(() => tiles.total({ organisationId: 2 }, "day"))
  .then((cents) => assert.equal(cents, 200, "one organisation saw another's revenue"));
