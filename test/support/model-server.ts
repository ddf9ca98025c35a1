// A scripted model on a loopback port. It speaks each provider's wire format and records what it is sent.
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { ApiName } from "../../src/config/provider-names.ts";
import { type Answer, type HttpAnswer, RESPONSES, WIRES } from "./model-wires.ts";
import type { Place } from "./sandbox.ts";

export type { Answer };

export interface ModelRequest {
  url: string;
  headers: http.IncomingHttpHeaders;
  /** The body as it was sent, and parsed. */
  raw: string;
  body: Record<string, unknown>;
  system: string;
  user: string;
  maxOutputTokens: number;
  /** The names of the tools that the model may call now. */
  tools: string[];
  /** The text of each tool result in the conversation so far. */
  results: string[];
}

/** A string is the text of a finished reply. `hang` never answers; `drop` breaks the connection. */
export type Step = string | Answer | HttpAnswer | { hang: true } | { drop: true };
export type Script = Step | ((request: ModelRequest) => Step | Promise<Step>);

export const TEST_MODEL = "test-model";

/** The text of a review's reply. Each finding is filled up to the full shape. */
export function findingsReply(...findings: Record<string, unknown>[]) {
  const defaults = {
    severity: "high",
    file: "app.js",
    line: 1,
    rule_id: "correctness.logic-error",
    title: "The value is wrong",
    description: "It is off by one.",
    suggestion: "Subtract one.",
    evidence: "",
  };
  return JSON.stringify({ findings: findings.map((each) => ({ ...defaults, line_end: each.line ?? 1, ...each })) });
}

/** A step in which the model calls one tool. For several at once, use `{ text: "", calls: [...] }`. */
export function toolCall(name: string, args: unknown = {}): Answer {
  return { text: "", calls: [{ name, args }] };
}

export class ModelServer {
  /** The calls to the model, rejected ones included. */
  readonly requests: ModelRequest[] = [];
  /** The only key that the server accepts. */
  readonly key = `key-${crypto.randomUUID()}`;
  /** What an Ollama server says of its model. */
  readonly ollama = { contextLength: 131_072, capabilities: ["completion", "tools"] };
  /** False for a server that stands in for OpenAI with Chat Completions alone. */
  hasResponsesApi = true;
  /** The model's messages with tool calls, which have to come back unchanged. */
  readonly sent: unknown[] = [];
  /** How many callers are still waiting on a `hang`. */
  waiting = 0;
  url = "";
  #script: Script[] = [findingsReply()];
  readonly #server = http.createServer((request, response) => this.#serve(request, response));

  constructor(readonly provider: ApiName) {}

  /** Sets the next replies. The last one repeats. */
  reply(...script: Script[]) {
    this.#script = script;
    return this;
  }

  /** What `providers.NAME` must hold to reach this server. */
  settings(extra: Record<string, unknown> = {}) {
    return { model: TEST_MODEL, base_url: this.url, api_key: this.key, ...extra };
  }

  /** Writes the user-level config of a sandbox. `config` adds top-level keys, `settings` those of the provider. */
  configure(place: Place, config: Record<string, unknown> = {}, settings: Record<string, unknown> = {}) {
    const content = { provider: this.provider, providers: { [this.provider]: this.settings(settings) }, ...config };
    place.box.home.write({ ".commitbrief/config.yml": JSON.stringify(content, null, 2) }, 0o600);
    return this;
  }

  async start() {
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${WIRES[this.provider].prefix}`;
    return this;
  }

  async stop() {
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  async #serve(incoming: http.IncomingMessage, response: http.ServerResponse) {
    const raw = await readText(incoming).catch(() => "");
    const step = await this.#stepFor(incoming, raw);
    if ("hang" in step) {
      this.waiting += 1;
      return void response.on("close", () => this.waiting--);
    }
    if ("drop" in step) return void response.destroy();
    const { status, headers, body = "" } = step;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  }

  async #stepFor({ url = "", headers }: http.IncomingMessage, raw: string) {
    const isResponses = this.provider === "openai" && this.hasResponsesApi && RESPONSES.path.test(url);
    const wire = isResponses ? RESPONSES : WIRES[this.provider];
    const body = JSON.parse(raw || "{}");
    if (!wire.path.test(url)) return wire.otherRoute?.(url, body, this) ?? { status: 404, body: "404 page not found" };

    const request = { url, headers, raw, body, ...wire.read(body) };
    this.requests.push(request);
    const rejection = wire.reject(request, this);
    if (rejection) return rejection;
    const next = (this.#script.length > 1 ? this.#script.shift() : this.#script[0]) ?? "";
    const step = typeof next === "function" ? await next(request) : next;
    if (typeof step === "string") return wire.write({ text: step }, this);
    return "text" in step ? wire.write(step, this) : step;
  }
}

/** Starts a server that stops when the test ends. Until told otherwise, its model finds nothing. */
export async function startModelServer(provider: ApiName = "openai-compatible") {
  const server = await new ModelServer(provider).start();
  onTestFinished(() => server.stop());
  return server;
}

/** Starts a server with these replies and points the sandbox of `place` at it. */
export async function useModel(place: Place, ...script: Script[]) {
  const server = (await startModelServer()).configure(place);
  return script.length > 0 ? server.reply(...script) : server;
}
