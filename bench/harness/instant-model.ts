// A model on a loopback port that finds nothing at once, so that a timed review is our own work alone.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Bench } from "./bench.ts";

const REPLY = {
  choices: [{ index: 0, message: { role: "assistant", content: '{"findings":[]}' }, finish_reason: "stop" }],
  usage: { prompt_tokens: 1, completion_tokens: 1 },
};

// In a thread of its own, since this one blocks while it times a command.
const SERVER = `
  const { parentPort, workerData } = require("node:worker_threads");
  const server = require("node:http").createServer((request, response) =>
    request.resume().on("end", () => response.writeHead(200, { "content-type": "application/json" }).end(workerData)),
  );
  server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
`;

/** Runs `work` with the bench's user config pointing at that model. */
export async function withInstantModel(bench: Bench, work: () => void): Promise<void> {
  const worker = new Worker(SERVER, { eval: true, workerData: JSON.stringify(REPLY) });
  try {
    const [port] = await once(worker, "message");
    const settings = { model: "instant", base_url: `http://127.0.0.1:${port}/v1`, context_window: 1_000_000 };
    const config = { provider: "openai-compatible", providers: { "openai-compatible": settings } };
    bench.folder("home").write({ ".commitbrief/config.yml": JSON.stringify(config) });
    work();
  } finally {
    await worker.terminate();
  }
}
