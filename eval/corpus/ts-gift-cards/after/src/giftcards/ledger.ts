export type Outcome = "paid" | "insufficient" | "declined";

export type RiskCheck = (cardId: string, cents: number) => Promise<boolean>;

/** Balances for one festival weekend, held by the single till server. */
export class GiftCardLedger {
  readonly #balances = new Map<string, number>();

  constructor(private readonly approve: RiskCheck) {}

  issue(cardId: string, cents: number): void {
    this.#balances.set(cardId, cents);
  }

  async spend(cardId: string, cents: number): Promise<Outcome> {
    if (!Number.isInteger(cents) || cents <= 0) throw new RangeError("The amount must be a positive number of cents");
    const balance = this.#balances.get(cardId) ?? 0;
    if (balance < cents) return "insufficient";
    if (!(await this.approve(cardId, cents))) return "declined";
    this.#balances.set(cardId, balance - cents);
    return "paid";
  }
}
