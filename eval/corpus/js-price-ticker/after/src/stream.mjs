const HEARTBEAT_MS = 15_000;

/** Sends each tick of `symbol` to the client until it disconnects. */
export function streamPrices(feed, symbol, response) {
  response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-cache" });

  // A slow client misses ticks: the next one carries the current price anyway.
  const write = (text) => response.writableNeedDrain || response.write(text);
  const send = (tick) => write(`data: ${JSON.stringify(tick)}\n\n`);
  const heartbeat = setInterval(() => write(":\n\n"), HEARTBEAT_MS);

  feed.on("tick", (tick) => tick.symbol === symbol && send(tick));
  response.once("close", () => {
    feed.off("tick", send);
    clearInterval(heartbeat);
  });
}
