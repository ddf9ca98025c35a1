// Puts a scripted claude, codex or gemini on a sandbox's PATH, and records how it is run.
import path from "node:path";
import type { ClientName } from "../../src/config/provider-names.ts";
import { VENDORS } from "../../src/providers/vendors.ts";
import type { Place } from "./sandbox.ts";

/** One run. `text` is the model's answer; `events`, `stderr` and `status` are raw output instead. */
export interface ClientStep {
  text?: string;
  events?: unknown[];
  stderr?: string;
  status?: number;
  /** Tools to call first, through the MCP server that the client was given. */
  calls?: { name: string; args: unknown }[];
  /** A command to run first, as a hook would. */
  shell?: string;
  /** Starts a child in a process group of its own, and never answers. */
  hang?: true;
}

/** The last step repeats. A string is the text of an answer. */
export function installClient(place: Place, provider: ClientName, ...steps: (string | ClientStep)[]) {
  const { program } = VENDORS[provider];
  const folder = place.box.root.at(`fake-${program}`);
  const script = JSON.stringify(steps.map((step) => (typeof step === "string" ? { text: step } : step)));
  folder.write({ "steps.json": script, "runs.jsonl": "" });
  const fake = path.join(import.meta.dirname, "fake-client.mjs");
  folder.script(program, `exec "${process.execPath}" "${fake}" ${program} "${folder.dir}" "$@"`);
  place.box.env.PATH = [folder.dir, place.box.env.PATH].join(path.delimiter);
  return {
    file: folder.path(program),
    get runs() {
      return folder
        .read("runs.jsonl")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}

/** Installs a client, and makes it the user's provider. */
export function useClient(place: Place, provider: ClientName, ...steps: (string | ClientStep)[]) {
  place.box.home.write({ ".commitbrief/config.yml": `provider: ${provider}\n` });
  return installClient(place, provider, ...steps);
}
