import assert from "node:assert/strict";
import { createElement } from "react";
import { act, create } from "react-test-renderer";
import { TaskTimer } from "./src/timesheet/TaskTimer";

let tick = () => {};
Object.assign(globalThis, { setInterval: (callback: () => void) => void (tick = callback) });
const { root } = create(createElement(TaskTimer, { task: "Invoices" }));
act(() => root.findByType("button").props.onClick());
for (let count = 0; count < 3; count++) act(() => tick());
const [shown] = root.findByType("span").children;
assert.equal(shown, "0:03", `after three ticks the clock shows ${shown}`);
