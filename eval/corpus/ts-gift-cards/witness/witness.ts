import assert from "node:assert/strict";
import { GiftCardLedger } from "./src/giftcards/ledger";

const ledger = new GiftCardLedger(async () => true);
ledger.issue("card", 1000);
Promise.all([ledger.spend("card", 1000), ledger.spend("card", 1000)]).then((outcomes) =>
  assert.deepEqual(outcomes, ["paid", "insufficient"], "one balance paid for two purchases"),
);
