import type { EventEmitter } from "node:events";

export interface Bid {
  lotId: string;
  cents: number;
}

export interface Client {
  write(chunk: string): void;
}

/** Sends a lot's bids to one browser as server-sent events. Returns the function that stops it. */
export function followLot(bids: EventEmitter, lotId: string, client: Client): () => void {
  const forward = (bid: Bid) => {
    if (bid.lotId === lotId) client.write(`data: ${JSON.stringify(bid)}\n\n`);
  };
  bids.on("bid", forward);
  return () => bids.off("bid", forward);
}
