// A real Ollama with a very small real model, on a free loopback port. `.ci/install-tools` fetches both.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { UserError } from "../src/support/errors.ts";

/** The model takes 8,192 tokens, but tends to write until it is stopped. A smaller window stops it minutes sooner. */
export const LOCAL_MODEL = { name: "smollm2-135m-instruct", contextWindow: 3072 };
export const WEIGHTS = path.resolve(".cache/models/SmolLM2-135M-Instruct/model.safetensors");

const STORE = path.resolve(".cache/models/ollama");
const POLL_MS = 100;
const MOST_POLLS = 600;

export interface LocalOllama {
  url: string;
  stop(): Promise<void>;
}

/** The first start also imports the weights. Nothing of the user's own Ollama is read or changed. */
export async function startLocalOllama(): Promise<LocalOllama> {
  if (!existsSync(WEIGHTS)) throw notInstalled(WEIGHTS);
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { PATH: process.env.PATH, HOME: STORE, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1", OLLAMA_NOPRUNE: "1" };
  const server = spawn("ollama", ["serve"], { env, stdio: "ignore" });
  await once(server, "spawn").catch(() => Promise.reject(notInstalled("ollama")));
  const ended = once(server, "exit");
  const stop = async () => {
    server.kill();
    await ended;
  };
  try {
    const names = await modelsOnceUp(url);
    if (!names.includes(`${LOCAL_MODEL.name}:latest`)) {
      await promisify(execFile)("ollama", ["create", LOCAL_MODEL.name, "--file", "eval/local-model.Modelfile"], {
        env,
      });
    }
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function notInstalled(what: string): UserError {
  return new UserError(`${what} is missing.`, { hint: "Fetch it, in bash, with: . .ci/install-tools" });
}

async function freePort(): Promise<number> {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as net.AddressInfo;
  await once(listener.close(), "close");
  return port;
}

async function modelsOnceUp(url: string): Promise<string[]> {
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const response = await fetch(`${url}/api/tags`).catch(() => sleep(POLL_MS));
    if (response) return ((await response.json()) as { models: { name: string }[] }).models.map(({ name }) => name);
  }
  throw new UserError("Ollama did not start.", { hint: "Run `ollama serve` to see why." });
}
