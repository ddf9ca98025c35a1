import assert from "node:assert";
import { LineChart } from "./src/charts/line-chart";

assert.doesNotThrow(() => new LineChart({ write() {} }, "Load"), "the chart could not be created");
