import assert from "node:assert/strict";
import { searchPages } from "./src/wiki/pages";

const page = { title: "Salaries", ownerId: "u1", restricted: true, readerGroup: "finance" };
const index = { byTitle: async () => page, matching: async () => [page] };
searchPages(index, { id: "u2", groups: async () => new Set() }, "salaries").then((found) =>
  assert.deepEqual(found, [], "search listed a restricted page"),
);
