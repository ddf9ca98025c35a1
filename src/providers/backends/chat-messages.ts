// The messages and tools of a chat request, which OpenAI's Chat Completions and Ollama's own API spell almost alike.
import type { Prompt, ToolDefinition, Turn } from "../provider.ts";

/** `resultMessage` spells the result of one call. */
export function chatMessages<Message>(
  { system, user, tools }: Prompt,
  resultMessage: (result: Turn["results"][number]) => Message,
): (Message | { role: "system" | "user"; content: string })[] {
  return [
    { role: "system", content: system },
    { role: "user", content: user },
    ...(tools?.turns ?? []).flatMap(({ message, results }) => [message as Message, ...results.map(resultMessage)]),
    ...(tools?.finalAsk ? [{ role: "user", content: tools.finalAsk } as const] : []),
  ];
}

/**
 * The tools to offer, if any. A request has them or a schema, never both: many servers hold every token of the reply
 * to the schema, which leaves no way to write a call.
 */
export function chatTools({ tools }: Prompt): { type: "function"; function: ToolDefinition }[] | undefined {
  if (!tools || tools.finalAsk) return undefined;
  return tools.definitions.map((definition) => ({ type: "function", function: definition }));
}
