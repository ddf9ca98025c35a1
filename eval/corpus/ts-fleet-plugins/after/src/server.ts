import Fastify from "fastify";
import { type SessionOptions, sessionCheck } from "./session-check";
import { type Fleet, vehicleRoutes } from "./vehicles";

export function buildServer(fleet: Fleet, isValid: SessionOptions["isValid"]) {
  const app = Fastify();
  app.get("/health", async () => ({ ok: true }));

  app.register(async (api) => {
    await api.register(sessionCheck, { isValid });
    await api.register(vehicleRoutes, { prefix: "/vehicles", fleet });
  });
  return app;
}
