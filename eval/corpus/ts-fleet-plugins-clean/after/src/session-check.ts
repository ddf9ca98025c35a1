import type { FastifyInstance } from "fastify";

export interface SessionOptions {
  isValid(authorization: string | undefined): Promise<boolean>;
}

export async function sessionCheck(app: FastifyInstance, { isValid }: SessionOptions) {
  app.addHook("onRequest", async (request, reply) => {
    if (!(await isValid(request.headers.authorization))) {
      return reply.code(401).send({ error: "Sign in first" });
    }
  });
}
