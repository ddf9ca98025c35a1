// Reviews stored whole, under a hash of everything that shaped them.
import type { Config } from "../config/config.ts";
import { readEntry, type StorePlace, writeEntry } from "./entry-files.ts";

const DAY_MS = 86_400_000;

export interface Dated {
  readonly storedAt: number;
}

/** `parts` is everything that shaped the review: prompt, provider, model, language, schema. */
export function replyKey(...parts: readonly string[]): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
}

export function isExpired(storedAt: number, { ttl_days }: Config["cache"]): boolean {
  return ttl_days > 0 && Date.now() - storedAt > ttl_days * DAY_MS;
}

/** Undefined when there is none, or it is damaged or too old. */
export function readReply<Reply>(place: StorePlace, key: string, cache: Config["cache"]): Reply | undefined {
  const entry = readEntry<Dated & { reply: Reply }>(place, "replies", key);
  return entry && !isExpired(entry.storedAt, cache) ? entry.reply : undefined;
}

export function writeReply(place: StorePlace, key: string, reply: unknown): void {
  writeEntry(place, "replies", key, { storedAt: Date.now(), reply });
}
