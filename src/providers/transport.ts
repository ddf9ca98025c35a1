// The HTTP that all SDKs share, so that they wait, redirect and fail alike. See adr/0030.
import { Agent, type Dispatcher, ProxyAgent, type RequestInit, fetch as undiciFetch } from "undici";
import type { Environment } from "../git/run.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Server } from "./provider.ts";

/** An answer that is not a model's reply. */
export class HttpFailure extends Error {
  constructor(
    readonly status: number,
    readonly body: string,
    readonly retryAfter: string | null,
  ) {
    super(`HTTP ${status}`);
  }
}

/** Node's own fetch gives up after 300 s of silence, which a model may need. The caller's signal is the deadline. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 64 * 1024 * 1024 };

export function serverAt({ baseUrl, key }: Endpoint, env: Environment, signal: AbortSignal | undefined): Server {
  return { baseUrl, apiKey: key?.value, fetch: createFetch(baseUrl, env, signal) };
}

function createFetch(baseUrl: string, env: Environment, signal: AbortSignal | undefined): typeof fetch {
  const dispatcher = dispatcherFor(new URL(baseUrl), env);
  return async (url, init) => {
    // A redirect would carry the key and the code to a host that the user never named.
    const options = { ...(init as RequestInit), dispatcher, signal, redirect: "manual" } as const;
    const response = await undiciFetch(String(url), options);
    const isWebPage = response.headers.get("content-type")?.includes("text/html");
    if (response.ok && !isWebPage) return response as unknown as Response;
    throw new HttpFailure(response.status, await response.text(), response.headers.get("retry-after"));
  };
}

export function dispatcherFor(url: URL, env: Environment): Dispatcher {
  const proxy = proxyFor(url, env);
  return proxy ? new ProxyAgent({ ...PATIENT, uri: proxy }) : new Agent(PATIENT);
}

/** Plain http is for a server nearby, and never goes through the proxy. */
export function proxyFor({ protocol, hostname }: URL, env: Environment): string | undefined {
  const proxy = env.https_proxy || env.HTTPS_PROXY;
  const exempt = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  const isExempt = exempt.some((host) => host === "*" || `.${hostname}`.endsWith(host.replace(/^\*?\.?/, ".")));
  if (!proxy || protocol !== "https:" || isExempt) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
