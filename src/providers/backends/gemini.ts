// Gemini's generateContent. The web build has no Vertex sign-in code, and reads nothing from the environment.
import { GoogleGenAI } from "@google/genai/web";
import type { Backend, Reply } from "../provider.ts";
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
};

export const send: Backend = async ({ choice, baseUrl, apiKey, fetch }, prompt) => {
  const client = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } });
  const { candidates, promptFeedback, usageMetadata } = await client.models.generateContent({
    model: choice.model,
    contents: prompt.user,
    config: {
      systemInstruction: prompt.system,
      maxOutputTokens: prompt.maxOutputTokens,
      responseMimeType: "application/json",
      responseJsonSchema: wireSchema(prompt.schema),
      // Otherwise the SDK asks again by itself, without limit, and each time is billed.
      automaticContinuation: false,
    },
  });
  const [first] = candidates ?? [];
  if (!first && !promptFeedback && !usageMetadata) throw new HttpFailure(200, "no candidates", null);
  return {
    text: (first?.content?.parts ?? []).map((part) => (part.thought ? "" : part.text)).join(""),
    stop: promptFeedback?.blockReason ? "refused" : (STOPS[first?.finishReason ?? ""] ?? "other"),
    usage: {
      input_tokens: usageMetadata?.promptTokenCount ?? 0,
      output_tokens: (usageMetadata?.candidatesTokenCount ?? 0) + (usageMetadata?.thoughtsTokenCount ?? 0),
      cached_input_tokens: usageMetadata?.cachedContentTokenCount ?? 0,
    },
  };
};
