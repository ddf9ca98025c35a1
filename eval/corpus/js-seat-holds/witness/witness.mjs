import assert from "node:assert/strict";
import { SeatMap } from "./src/seat-map.mjs";

const seats = new SeatMap({ isActive: async () => true });
const seat = { id: "A1", membersOnly: true };
const results = await Promise.all([seats.hold(seat, 1), seats.hold(seat, 2)]);
assert.equal(results.filter((result) => result.held).length, 1, "one seat was held twice");
