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
  const feed = new BidFeed(bids, lotId, client);
  feed.open();
  return () => feed.close();
}

class BidFeed {
  private highestCents = 0;

  constructor(
    private readonly bids: EventEmitter,
    private readonly lotId: string,
    private readonly client: Client,
  ) {}

  open(): void {
    this.bids.on("bid", this.forward);
  }

  close(): void {
    this.bids.off("bid", this.forward);
  }

  private readonly forward = (bid: Bid): void => {
    // Bids can arrive out of order, and the price shown must never go down.
    if (bid.lotId !== this.lotId || bid.cents <= this.highestCents) return;
    this.highestCents = bid.cents;
    this.client.write(`data: ${JSON.stringify(bid)}\n\n`);
  };
}
