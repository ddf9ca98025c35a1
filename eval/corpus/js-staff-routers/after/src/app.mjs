import express from "express";
import { payrollRouter } from "./payroll.mjs";
import { requireRole } from "./roles.mjs";

export function createApp({ authenticate, payroll, rota }) {
  const app = express();
  app.use(express.json());
  app.use(authenticate);

  app.use("/staff/payroll", payrollRouter(payroll));
  app.use("/staff", requireRole("manager"));
  app.get("/staff/rota", (req, res) => {
    res.json(rota.current());
  });

  return app;
}
