import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { streamPrices } from "./src/stream.mjs";

const feed = new EventEmitter();
const sent = [];
const response = Object.assign(new EventEmitter(), { writeHead() {}, write: (text) => sent.push(text) });
streamPrices(feed, "ABC", response);
feed.emit("tick", { symbol: "ABC", price: 1 });
feed.emit("tick", { symbol: "XYZ", price: 2 });
assert.equal(sent.length, 1);
response.emit("close");
assert.equal(feed.listenerCount("tick"), 0, "listeners outlived their connections");
