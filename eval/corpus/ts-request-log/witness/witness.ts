import assert from "node:assert/strict";
import type { AddressInfo } from "node:net";
import express from "express";
import { errorHandler } from "./src/http/error-handler";

let logged = "";
const app = express();
app.get("/", (_request, _response, next) => next(new Error("no database")));
app.use(errorHandler({ error: (fields) => (logged = JSON.stringify(fields)) }));
const server = app.listen(0, "127.0.0.1", async () => {
  await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { headers: { Cookie: "sid=marker" } });
  server.close();
  server.closeAllConnections();
  assert.match(logged, /accept/);
  assert.ok(!logged.includes("marker"), "a session cookie was logged");
});
