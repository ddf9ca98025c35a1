import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { followLot } from "./src/auction/bid-feed";

const bids = new EventEmitter();
const stop = followLot(bids, "lot-1", { write() {} });
assert.equal(bids.listenerCount("bid"), 1);
stop();
assert.equal(bids.listenerCount("bid"), 0, "listeners remain after close");
