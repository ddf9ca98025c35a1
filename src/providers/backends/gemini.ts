// Gemini's generateContent. The web build has no Vertex sign-in code, and reads nothing from the environment.
import { type Content, type GenerateContentConfig, GoogleGenAI } from "@google/genai/web";
import type { Backend, Prompt, Reply, Turn } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";

const STOPS: Readonly<Record<string, Reply["stop"]>> = {
  STOP: "done",
  MAX_TOKENS: "truncated",
  CONTINUATION: "truncated",
  SAFETY: "refused",
  RECITATION: "refused",
  PROHIBITED_CONTENT: "refused",
  SPII: "refused",
  BLOCKLIST: "refused",
  LANGUAGE: "refused",
};

export const send: Backend = async ({ choice, baseUrl, apiKey, fetch }, prompt) => {
  const client = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } });
  const { candidates, promptFeedback, usageMetadata } = await client.models.generateContent({
    model: choice.model,
    contents: contentsOf(prompt),
    config: {
      systemInstruction: prompt.system,
      maxOutputTokens: prompt.maxOutputTokens,
      ...toolsOrSchema(prompt),
      // Otherwise the SDK asks again by itself, without limit, and each time is billed.
      automaticContinuation: false,
    },
  });
  const [first] = candidates ?? [];
  if (!first && !promptFeedback && !usageMetadata) throw new HttpFailure(200, "no candidates", null);
  const parts = first?.content?.parts ?? [];
  const stop = promptFeedback?.blockReason ? "refused" : (STOPS[first?.finishReason ?? ""] ?? "other");
  const calls = parts.flatMap(({ functionCall: call }) =>
    call ? { id: call.id, name: call.name ?? "", args: call.args ?? {} } : [],
  );
  return {
    text: parts.map((part) => (part.thought ? "" : part.text)).join(""),
    stop,
    usage: {
      input_tokens: usageMetadata?.promptTokenCount ?? 0,
      output_tokens: (usageMetadata?.candidatesTokenCount ?? 0) + (usageMetadata?.thoughtsTokenCount ?? 0),
      cached_input_tokens: usageMetadata?.cachedContentTokenCount ?? 0,
    },
    ...(stop === "done" && calls.length > 0 && { pending: { message: first?.content, calls } }),
  };
};

/** Gemini 2.5 refuses a request that has both. */
function toolsOrSchema({ tools, schema }: Prompt): GenerateContentConfig {
  if (!tools || tools.finalAsk) return { responseMimeType: "application/json", responseJsonSchema: wireSchema(schema) };
  const functionDeclarations = tools.definitions.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return { tools: [{ functionDeclarations }] };
}

function contentsOf({ user, tools }: Prompt): Content[] {
  const said = (text: string): Content => ({ role: "user", parts: [{ text }] });
  const turns = (tools?.turns ?? []).flatMap(({ message, results }) => [message as Content, responsesTo(results)]);
  return [said(user), ...turns, ...(tools?.finalAsk ? [said(tools.finalAsk)] : [])];
}

function responsesTo(results: Turn["results"]): Content {
  const parts = results.map(({ id, name, text, isError }) => ({
    functionResponse: { id, name, response: isError ? { error: text } : { output: text } },
  }));
  return { role: "user", parts };
}
