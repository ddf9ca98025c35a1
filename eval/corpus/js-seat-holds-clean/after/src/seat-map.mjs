export class SeatMap {
  #holders = new Map();
  #membership;

  constructor(membership) {
    this.#membership = membership;
  }

  async hold(seat, customerId) {
    if (seat.membersOnly && !(await this.#membership.isActive(customerId))) {
      return { held: false, reason: "members-only" };
    }
    if (this.#holders.has(seat.id)) {
      return { held: false, reason: "taken" };
    }
    this.#holders.set(seat.id, customerId);
    return { held: true };
  }

  release(seat, customerId) {
    if (this.#holders.get(seat.id) === customerId) this.#holders.delete(seat.id);
  }
}
