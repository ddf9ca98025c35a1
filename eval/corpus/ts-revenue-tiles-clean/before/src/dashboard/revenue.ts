export type Period = "day" | "week" | "month";

export interface Warehouse {
  revenueCents(organisationId: number, period: Period): Promise<number>;
}

/** One instance serves every request. */
export class RevenueTiles {
  constructor(private readonly warehouse: Warehouse) {}

  async total(session: { organisationId: number }, period: Period): Promise<number> {
    return this.warehouse.revenueCents(session.organisationId, period);
  }
}
