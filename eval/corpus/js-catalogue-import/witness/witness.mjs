import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { importCatalogue } from "./importer/catalogue.mjs";

let written = 0;
let writtenAtCommit;
const tx = {
  async upsert() {
    await setImmediate();
    written++;
  },
  async commit() {
    writtenAtCommit = written;
  },
};
const products = Array.from({ length: 45 }, (_, i) => ({ sku: `s${i}`, name: "Bolt", priceCents: 5 }));
await importCatalogue({ begin: async () => tx }, products);
assert.equal(writtenAtCommit, 45, "committed before the rows were written");
