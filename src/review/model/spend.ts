import { NO_USAGE, type Usage } from "../../findings/report.ts";
import { addUsage } from "../../providers/usage.ts";
import type { Lookup } from "../context/tools.ts";

/** A look-up, with the files that its result showed and the result's size. */
export interface RecordedLookup extends Lookup {
  readonly files: readonly string[];
  readonly tokens: number;
}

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
  /** Those of replayed answers too. Undefined when the model had no tools. */
  readonly lookups?: readonly RecordedLookup[] | undefined;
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
  return items.map(({ spend }) => spend).reduce(addSpend, NO_SPEND);
}

export function addSpend(a: Spend, b: Spend): Spend {
  return {
    asked: a.asked + b.asked,
    replayed: a.replayed + b.replayed,
    retries: a.retries + b.retries,
    usage: addUsage(a.usage, b.usage),
    usd: a.usd + b.usd,
    savedUsd: a.savedUsd + b.savedUsd,
    isPriceUnknown: a.isPriceUnknown || b.isPriceUnknown,
    lookups: a.lookups ? [...a.lookups, ...(b.lookups ?? [])] : b.lookups,
  };
}
