import { merge } from "./objects.mjs";

const DEFAULTS = { copies: 1, paper: { size: "A4", duplex: true } };

export function createJob(document, chosen = {}) {
  const options = merge(DEFAULTS, chosen);
  return { document, options, state: "queued" };
}
