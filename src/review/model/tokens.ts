import type { Prompt } from "./prompt.ts";

/** Vendors' tokenizers differ and are not all public. Code averages more than this, so estimates err high. */
export const BYTES_PER_TOKEN = 3;

export function promptTokens({ system, user, schema }: Prompt): number {
  const bytes = Buffer.byteLength(system) + Buffer.byteLength(user) + JSON.stringify(schema).length;
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
