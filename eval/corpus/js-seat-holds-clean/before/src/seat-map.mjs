export class SeatMap {
  #holders = new Map();

  async hold(seat, customerId) {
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
