import { NO_USAGE, type Usage } from "../../findings/report.ts";
import { addUsage } from "../../providers/usage.ts";

/** What some questions to the model took. */
export interface Spend {
  /** Questions that went to the model, and questions that the store answered. */
  readonly asked: number;
  readonly replayed: number;
  readonly retries: number;
  readonly usage: Usage;
  readonly usd: number;
  /** What the replayed answers had cost. */
  readonly savedUsd: number;
  /** `usd` leaves out a call whose price is not known. */
  readonly isPriceUnknown: boolean;
}

export const NO_SPEND: Spend = {
  asked: 0,
  replayed: 0,
  retries: 0,
  usage: NO_USAGE,
  usd: 0,
  savedUsd: 0,
  isPriceUnknown: false,
};

export function totalSpend(items: readonly { readonly spend: Spend }[]): Spend {
  return items.reduce<Spend>(
    (sum, { spend }) => ({
      asked: sum.asked + spend.asked,
      replayed: sum.replayed + spend.replayed,
      retries: sum.retries + spend.retries,
      usage: addUsage(sum.usage, spend.usage),
      usd: sum.usd + spend.usd,
      savedUsd: sum.savedUsd + spend.savedUsd,
      isPriceUnknown: sum.isPriceUnknown || spend.isPriceUnknown,
    }),
    NO_SPEND,
  );
}
