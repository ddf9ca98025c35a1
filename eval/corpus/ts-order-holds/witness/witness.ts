import assert from "node:assert";
import { hold, type Order } from "./src/orders";
import { pickingList } from "./src/warehouse/picking";

const order: Order = { id: "o1", status: "paid" };
hold(order);
assert.deepEqual(pickingList([order]), [], "an order on hold was picked");
