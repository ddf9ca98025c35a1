import type { FastifyInstance } from "fastify";

export interface Fleet {
  positions(): Promise<{ plate: string; lat: number; lon: number }[]>;
}

export async function vehicleRoutes(app: FastifyInstance, { fleet }: { fleet: Fleet }) {
  app.get("/positions", () => fleet.positions());
}
