import assert from "node:assert/strict";
import { buildServer } from "./src/server";

buildServer({ positions: async () => [] }, async () => false)
  .inject("/vehicles/positions")
  .then(({ statusCode }) => assert.equal(statusCode, 401, "a request without a session was served"));
