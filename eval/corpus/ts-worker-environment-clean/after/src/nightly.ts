import type { Env } from "./env";

export interface Orders {
  archiveClosed(limit: number): Promise<void>;
  /** Deletes archived orders for good. */
  purgeArchived(limit: number): Promise<void>;
}

export async function runNightly(orders: Orders, env: Env): Promise<void> {
  await orders.archiveClosed(env.BATCH_SIZE);
  if (env.PURGE_ARCHIVED) {
    await orders.purgeArchived(env.BATCH_SIZE);
  }
}
