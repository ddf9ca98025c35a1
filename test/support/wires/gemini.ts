// Gemini's generateContent.
import { failure, historyFault, strictFault, TOKENS, UNKNOWN_MODEL, type Wire, withIds } from "./wire.ts";

export const gemini: Wire = {
  prefix: "",
  path: /^\/v1beta\/models\/[^/]+:generateContent$/,
  read: (body) => ({
    system: body.systemInstruction.parts[0].text,
    user: body.contents[0].parts[0].text,
    maxOutputTokens: body.generationConfig.maxOutputTokens,
    tools: (body.tools?.[0].functionDeclarations ?? []).map(({ name }) => name),
    results: body.contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => Object.values(functionResponse?.response ?? {})),
  }),
  reject({ url, headers, body }, server) {
    const { key } = server;
    if (headers["x-goog-api-key"] !== key) return failure(400, "API key not valid. Please pass a valid API key.");
    if (url.includes(UNKNOWN_MODEL)) return failure(404, `models/${UNKNOWN_MODEL} is not found for API version v1beta`);
    const { responseMimeType, responseJsonSchema } = body.generationConfig;
    const named = (parts, field: string) =>
      parts.flatMap((part) => (part[field] ? [[part[field].id, part[field].name]] : []));
    const turns = body.contents.flatMap((message, index) => {
      if (message.role !== "model") return [];
      const answered = named(body.contents[index + 1]?.parts ?? [], "functionResponse");
      return { message, called: named(message.parts, "functionCall"), answered };
    });
    const isJson = responseMimeType === "application/json" && !strictFault(responseJsonSchema);
    const isValid = body.contents.at(-1).role === "user" && (body.tools ? !responseMimeType : isJson);
    return isValid && !historyFault(turns, server) ? undefined : failure(400, "Invalid argument");
  },
  write({ text, calls, stop = "done", tokens }, server) {
    const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
    const finishReason = { done: "STOP", truncated: "MAX_TOKENS", refused: "SAFETY" }[stop] ?? stop;
    // Of several calls, only the first is signed.
    const called = withIds(calls).map((functionCall, index) => ({
      functionCall,
      ...(index === 0 && { thoughtSignature: "c2lnbmVk" }),
    }));
    const parts = [{ text: "Let me look.", thought: true }, ...(calls ? called : [{ text }])];
    server.sent.push({ role: "model", parts });
    const usageMetadata = {
      promptTokenCount: input,
      cachedContentTokenCount: cached,
      candidatesTokenCount: output,
      thoughtsTokenCount: thinking,
    };
    return { status: 200, body: { candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata } };
  },
};
