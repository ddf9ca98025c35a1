import { Router } from "express";

export function payrollRouter(payroll) {
  const router = Router();

  router.get("/runs", (req, res) => {
    res.json(payroll.listRuns());
  });

  router.get("/runs/:id", (req, res) => {
    const run = payroll.findRun(req.params.id);
    if (!run) return res.sendStatus(404);
    res.json(run);
  });

  return router;
}
