import { GiftCardLedger, type RiskCheck } from "./ledger";

export interface Services {
  log(line: string): void;
  approvePayment: RiskCheck;
}

export function openTill(services: Services): GiftCardLedger {
  services.log("Till opened");
  return new GiftCardLedger((cardId, cents) => services.approvePayment(cardId, cents));
}
