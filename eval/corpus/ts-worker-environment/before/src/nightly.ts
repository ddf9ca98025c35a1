import type { Env } from "./env";

export interface Orders {
  archiveClosed(limit: number): Promise<void>;
}

export async function runNightly(orders: Orders, env: Env): Promise<void> {
  await orders.archiveClosed(env.BATCH_SIZE);
}
