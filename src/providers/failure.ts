// Turns whatever an SDK or a server threw into one of a few kinds, each with its own advice.
import type { ApiName } from "../config/provider-names.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import { errorCode, errorMessage } from "../support/errors.ts";
import { printableLine } from "../support/text.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ApiFailureKind, ProviderError } from "./failure-kind.ts";
import type { Model } from "./provider.ts";
import { HttpFailure } from "./transport.ts";
import { VENDORS } from "./vendors.ts";

export interface Failure {
  kind: ApiFailureKind;
  /** What the server or the system said. It may quote the key. */
  detail: string;
  retryAfterMs?: number | undefined;
}

/** Services disagree on statuses (Gemini answers a wrong key with 400), so their words are read first. */
const TELLING_WORDS: readonly [ApiFailureKind, RegExp][] = [
  ["key", /API_KEY_INVALID|API key (not valid|expired)/i],
  ["credit", /insufficient[_ ](quota|balance)|credit balance|API usage limits|spend_limit_reached/i],
  [
    "too-long",
    /context[_ ](length|size|window)|prompt (is )?too (long|large)|input token count|too many tokens:|too large for /i,
  ],
  ["no-tools", /support (tools|tool use|function calling)|tools param requires/i],
  ["model", /model_not_found|(invalid|unknown)[_ ]model|model (does )?not (exist|found)/i],
];
const BY_STATUS: Readonly<Record<number, ApiFailureKind>> = {
  401: "key",
  402: "credit",
  403: "forbidden",
  408: "busy",
  409: "busy",
  413: "too-long",
  429: "rate-limit",
  498: "key",
};
const DROPPED = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/;
const LONGEST_DETAIL = 300;
const SHORTEST_KEY_PART = 6;

export function classify(error: unknown): Failure {
  const causes = causesOf(error);
  const http = causes.find((cause) => cause instanceof HttpFailure);
  if (http) return { kind: kindOfAnswer(http), detail: detailOf(http), retryAfterMs: retryAfterMs(http) };

  const code = causes.map(errorCode).findLast(Boolean);
  // A system error's message only repeats the address. That of TLS or a proxy says what is wrong.
  const detail = code?.match(/^E[A-Z]+$/)?.[0] ?? errorMessage(causes.at(-1));
  if (DROPPED.test(code ?? "") || /stream ended/i.test(detail)) return { kind: "dropped", detail };
  if (code || /timed out|timeout|bad port/i.test(detail)) return { kind: "unreachable", detail };
  // Any other error comes from an SDK that could not read the reply.
  return { kind: "not-an-api", detail: "a reply in an unknown form" };
}

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

function kindOfAnswer({ status, body }: HttpFailure): ApiFailureKind {
  if (status < 400) return "not-an-api";
  const told = kindOfWords(body);
  // OpenRouter answers 404 for a model without tools.
  if (told === "no-tools") return told;
  if (status === 404 || status === 405) return /model/i.test(body) && !isMarkup(body) ? "model" : "not-an-api";
  return told ?? BY_STATUS[status] ?? (status >= 500 ? "busy" : "rejected");
}

export function kindOfWords(said: string): ApiFailureKind | undefined {
  return TELLING_WORDS.find(([, words]) => words.test(said))?.[0];
}

function isMarkup(body: string): boolean {
  return body.trimStart().startsWith("<");
}

function detailOf({ status, body }: HttpFailure): string {
  if (isMarkup(body)) return `HTTP ${status}, a web page`;
  if (status >= 300 && status < 400) return `HTTP ${status}, a redirect`;
  const said = messageIn(body).trim();
  return said ? `HTTP ${status}: ${said}` : `HTTP ${status}`;
}

function messageIn(body: string): string {
  try {
    const parsed = JSON.parse(body);
    const candidates = [parsed.error?.message, parsed.error, parsed.message, parsed.detail];
    return candidates.find((candidate) => typeof candidate === "string") ?? body;
  } catch {
    return body;
  }
}

function retryAfterMs({ retryAfter, body }: HttpFailure): number | undefined {
  // Gemini states the delay in the body.
  const stated = retryAfter ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  if (!stated) return undefined;
  const delay = /^[\d.]+$/.test(stated) ? Number(stated) * 1000 : Date.parse(stated) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}

export function explain({ kind, detail }: Failure, choice: Model<ApiName>, endpoint: Endpoint): ProviderError {
  const [what, hint] = advice(choice, endpoint)[kind];
  return new ProviderError(kind, `${what} (${quotable(detail, endpoint.key?.value)}).`, hint);
}

/** A server's or a client's words, as one short line without secrets. */
export function quotable(said: string, key?: string): string {
  // Masked before the last cut, which could leave a secret too short to be known.
  const masked = maskSecrets(withoutKey(said.slice(0, LONGEST_DETAIL * 10), key));
  return printableLine(masked.slice(0, LONGEST_DETAIL));
}

/** Services quote a wrong key whole, or by its ends around stars. Any word that shares a stretch with it goes. */
function withoutKey(text: string, key: string | undefined): string {
  if (!key) return text;
  const length = Math.min(SHORTEST_KEY_PART, key.length);
  const parts = Array.from({ length: key.length - length + 1 }, (_, start) => key.slice(start, start + length));
  return text.replace(/\S+/g, (word) => (parts.some((part) => word.includes(part)) ? "[key]" : word));
}

function advice(
  { provider, model }: Model<ApiName>,
  { baseUrl, key }: Endpoint,
): Record<ApiFailureKind, [string, string]> {
  const { label, keyPage } = VENDORS[provider];
  const setting = `providers.${provider}`;
  const isOllama = provider === "ollama";
  const later = "Try again in a few minutes, or use another --provider.";
  return {
    key: [
      key ? `${label} rejected the API key in ${key.source}` : `${label} asks for an API key`,
      `Run \`commitbrief setup\` to enter a working one.${keyPage ? ` Keys are issued at ${keyPage}` : ""}`,
    ],
    forbidden: [`${label} denied access to ${model}`, "Check what the API key may use, or pick another --model."],
    credit: [
      `${label} says that the account is out of credit or at its spending limit`,
      "Add credit or raise the limit, or use another --provider.",
    ],
    model: [
      `${label} does not know the model ${model}`,
      isOllama
        ? `Download it with \`ollama pull ${model}\`, or pick one that you have with \`commitbrief setup\`.`
        : `Check the name in --model or ${setting}.model, or pick one with \`commitbrief setup\`.`,
    ],
    "too-long": [
      `The prompt does not fit the context of ${model}`,
      `State the model's real limit, and larger diffs are split to fit: commitbrief config set ${setting}.context_window TOKENS`,
    ],
    "no-tools": [`${model} cannot call tools`, "Use --context related, or pick another --model."],
    "rate-limit": [`${label} is holding requests to a rate limit`, later],
    busy: [
      `${label} is overloaded or failing`,
      isOllama ? "See Ollama's log; the model may not fit in memory." : later,
    ],
    dropped: [`The connection to ${baseUrl} broke before the reply ended`, later],
    unreachable: [
      `Cannot reach ${baseUrl}`,
      isOllama
        ? `Start Ollama with \`ollama serve\`, or correct ${setting}.base_url.`
        : `Check that the server is running, and your network, HTTPS_PROXY and ${setting}.base_url.`,
    ],
    "not-an-api": [
      `${baseUrl} did not answer as the ${provider} API does`,
      `Check ${setting}.base_url${VENDORS[provider].backend === "openai" ? ", which usually ends in /v1," : ""} and any proxy or sign-in page on the way.`,
    ],
    rejected: [`${label} rejected the request`, `Check that ${model} can reply in JSON, or pick another --model.`],
  };
}
