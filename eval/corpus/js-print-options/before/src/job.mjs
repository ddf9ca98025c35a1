const DEFAULTS = { copies: 1, paper: { size: "A4", duplex: true } };

export function createJob(document, chosen = {}) {
  const options = { ...DEFAULTS, ...chosen, paper: { ...DEFAULTS.paper, ...chosen.paper } };
  return { document, options, state: "queued" };
}
