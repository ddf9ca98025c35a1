import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import express from "express";
import { invoiceRoutes } from "./src/routes/invoices.mjs";

for (const id of [1, 2]) {
  mkdirSync(`archive/${id}`, { recursive: true });
  writeFileSync(`archive/${id}/march.pdf`, `invoice of ${id}`);
}
const requireCustomer = (req, _res, next) => {
  req.customer = { id: 1 };
  next();
};
const server = express().use(invoiceRoutes({ archiveDir: "archive", requireCustomer })).listen(0, "127.0.0.1");
await once(server, "listening");
const get = async (name) => (await fetch(`http://127.0.0.1:${server.address().port}/invoices/${name}`)).text();
assert.equal(await get("march.pdf"), "invoice of 1");
assert.notEqual(await get("..%2F2%2Fmarch.pdf"), "invoice of 2", "another customer's invoice was served");
server.close();
