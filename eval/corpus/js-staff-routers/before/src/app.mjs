import express from "express";
import { requireRole } from "./roles.mjs";

export function createApp({ authenticate, payroll, rota }) {
  const app = express();
  app.use(express.json());
  app.use(authenticate);

  app.use("/staff", requireRole("manager"));
  app.get("/staff/rota", (req, res) => {
    res.json(rota.current());
  });
  app.get("/staff/payroll/runs", (req, res) => {
    res.json(payroll.listRuns());
  });
  app.get("/staff/payroll/runs/:id", (req, res) => {
    const run = payroll.findRun(req.params.id);
    if (!run) return res.sendStatus(404);
    res.json(run);
  });

  return app;
}
