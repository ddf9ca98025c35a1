import { readdir } from "node:fs/promises";
import path from "node:path";
import { Router } from "express";

export function invoiceRoutes({ archiveDir, requireCustomer }) {
  const router = Router();
  const folderOf = (customer) => path.resolve(archiveDir, String(customer.id));

  router.get("/invoices", requireCustomer, async (req, res) => {
    res.json({ invoices: await readdir(folderOf(req.customer)) });
  });

  return router;
}
