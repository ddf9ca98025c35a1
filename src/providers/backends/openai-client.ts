// What OpenAI's two APIs share.

import OpenAI from "openai";
import type { ProviderName } from "../../config/provider-names.ts";
import { parseJson } from "../../support/records.ts";
import { traitsOf } from "../models.ts";
import type { ModelChoice, Server } from "../provider.ts";
import { HttpFailure } from "../transport.ts";

export function clientFor(provider: ProviderName, { baseUrl, apiKey, fetch }: Server): OpenAI {
  // The SDK adds OpenAI's organisation, project and custom headers from the environment to a request for any host.
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return new OpenAI({
    baseURL: baseUrl,
    apiKey: apiKey ?? "unused",
    adminAPIKey: null,
    maxRetries: 0,
    logLevel: "off",
    fetch: provider === "openai" ? fetch : (url, init) => fetch(url, { ...init, headers }),
  });
}

export async function servedModels(server: Server): Promise<string[]> {
  const { data } = await clientFor("openai-compatible", server).models.list();
  return data.map(({ id }) => id);
}

/** Left out, the effort of some models is none. A pro model has its own, and may refuse any other. */
export function effortOf(choice: ModelChoice): "medium" | undefined {
  return traitsOf(choice).thinks && !/-pro\b/.test(choice.model) ? "medium" : undefined;
}

/** The server's answer, which the SDK wraps in an error of its own. */
export function refusalIn(error: unknown): HttpFailure | undefined {
  return error instanceof Error && error.cause instanceof HttpFailure ? error.cause : undefined;
}

/** Arguments come as JSON text. Text that is not JSON is passed on, for the tool to refuse. */
export function parseArguments(text: string): unknown {
  return parseJson(text || "{}") ?? text;
}
