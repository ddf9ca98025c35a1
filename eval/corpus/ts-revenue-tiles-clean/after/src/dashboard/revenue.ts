import { ShortCache } from "../support/short-cache";

export type Period = "day" | "week" | "month";

export interface Warehouse {
  revenueCents(organisationId: number, period: Period): Promise<number>;
}

/** One instance serves every request. */
export class RevenueTiles {
  readonly #cache = new ShortCache<number>(60_000, 5000);

  constructor(private readonly warehouse: Warehouse) {}

  async total(session: { organisationId: number }, period: Period): Promise<number> {
    const { organisationId } = session;
    const key = `revenue:${organisationId}:${period}`;
    return this.#cache.get(key, () => this.warehouse.revenueCents(organisationId, period));
  }
}
