import { readdir } from "node:fs/promises";
import path from "node:path";
import { Router } from "express";

export function invoiceRoutes({ archiveDir, requireCustomer }) {
  const router = Router();
  const folderOf = (customer) => path.resolve(archiveDir, String(customer.id));

  router.get("/invoices", requireCustomer, async (req, res) => {
    res.json({ invoices: await readdir(folderOf(req.customer)) });
  });

  router.get("/invoices/:name", requireCustomer, (req, res) => {
    const { name } = req.params;
    if (!/^[\w-]+\.pdf$/.test(name)) {
      res.status(404).json({ error: "No such invoice" });
      return;
    }
    res.set("Cache-Control", "private, no-store");
    res.download(name, name, { root: folderOf(req.customer) });
  });

  return router;
}
