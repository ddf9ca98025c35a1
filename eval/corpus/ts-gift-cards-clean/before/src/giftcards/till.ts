import { GiftCardLedger } from "./ledger";

export interface Services {
  log(line: string): void;
  approvePayment(cardId: string, cents: number): Promise<boolean>;
}

export function openTill(services: Services): GiftCardLedger {
  services.log("Till opened");
  return new GiftCardLedger();
}
