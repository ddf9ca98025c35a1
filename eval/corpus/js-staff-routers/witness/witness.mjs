import assert from "node:assert/strict";
import { once } from "node:events";
import { createApp } from "./src/app.mjs";

let roles = ["manager"];
const authenticate = (req, _res, next) => {
  req.user = { roles };
  next();
};
const server = createApp({ authenticate, payroll: { listRuns: () => [] } }).listen(0, "127.0.0.1");
await once(server, "listening");
const status = async () => (await fetch(`http://127.0.0.1:${server.address().port}/staff/payroll/runs`)).status;
assert.equal(await status(), 200);
roles = [];
assert.equal(await status(), 403, "a user without the role read the payroll");
server.close();
