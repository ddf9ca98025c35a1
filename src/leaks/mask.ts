// Hides secrets in text that is about to be shown, stored or sent.
import { escapeRegExp } from "../support/pattern.ts";
import { blocks, type Candidate } from "./candidate.ts";
import type { Span } from "./passage.ts";

export const MASK = "[REDACTED]";
/** So many distinct secrets are also hidden where they recur without the name that gave them away. */
const MOST_ECHOES = 200;

const KEY_FOOTER = /-----END [A-Z\d ]{0,24}PRIVATE KEY/;

/** `content` is `original` in UTF-8, which the candidates point into. */
export function maskCandidates(original: string, content: Buffer, candidates: readonly Candidate[]): string {
  if (candidates.length === 0 && !KEY_FOOTER.test(original)) return original;
  const text = content.toString("latin1");
  const secrets = candidates.filter(({ rating }) => rating !== "harmless");
  const spans = [...secrets, ...echoes(text, secrets), ...keyTails(text)].sort((a, b) => a.start - b.start);
  let masked = "";
  let done = 0;
  for (const { start, end } of spans) {
    if (end <= done) continue;
    const hidden = text.slice(Math.max(start, done), end).replace(/[^\r\n]+/g, MASK);
    masked += text.slice(done, Math.max(start, done)) + (start < done ? hidden.replace(/^[^\r\n]+/, "") : hidden);
    done = end;
  }
  return Buffer.from(masked + text.slice(done), "latin1").toString();
}

function echoes(text: string, secrets: readonly Candidate[]): Span[] {
  const telling = secrets.filter(
    ({ start, end, rating }) => end - start >= (blocks(rating) ? 8 : 16) && end - start <= 256,
  );
  const values = [...new Set(telling.map(({ start, end }) => text.slice(start, end)))].slice(0, MOST_ECHOES);
  if (values.length === 0) return [];
  const anyValue = new RegExp(values.map(escapeRegExp).join("|"), "g");
  return [...text.matchAll(anyValue)].map(({ index, 0: value }) => ({ start: index, end: index + value.length }));
}

/** The lines above the footer of a key, for a text that begins inside one, as a hunk of a diff may. */
function keyTails(text: string): Span[] {
  const footer = KEY_FOOTER.exec(text);
  if (footer === null) return [];
  const from = Math.max(0, footer.index - 8192);
  const head = text.slice(from, footer.index);
  const lines = head.includes("-----BEGIN")
    ? []
    : [...head.matchAll(/[A-Za-z\d+/=]{40,}|[A-Za-z\d+/=]{1,39}(?=\W{1,40}$)/g)];
  return lines.map(({ index, 0: line }) => ({ start: from + index, end: from + index + line.length }));
}
