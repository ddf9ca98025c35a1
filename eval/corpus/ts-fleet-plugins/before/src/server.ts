import Fastify from "fastify";
import { type Fleet, vehicleRoutes } from "./vehicles";

export function buildServer(fleet: Fleet, isValid: (authorization: string | undefined) => Promise<boolean>) {
  const app = Fastify();
  app.get("/health", async () => ({ ok: true }));

  app.register(async (api) => {
    api.addHook("onRequest", async (request, reply) => {
      if (!(await isValid(request.headers.authorization))) {
        return reply.code(401).send({ error: "Sign in first" });
      }
    });
    await api.register(vehicleRoutes, { prefix: "/vehicles", fleet });
  });
  return app;
}
