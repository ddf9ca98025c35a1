// The limits of each family of models. `providers.NAME.context_window` overrides the window.

import type { ProviderName } from "../config/provider-names.ts";
import type { Model } from "./provider.ts";

export interface ModelTraits {
  contextWindow: number;
  /** The highest reply limit that the service accepts. */
  outputLimit: number;
  /** Whether thinking may share the reply limit. */
  thinks: boolean;
}

/** The first reply limit of a model that thinks, and of one that does not. */
export const THINKING_CEILING = 16_384;
export const PLAIN_CEILING = 4096;

/** Claude 4.6 and later, which decide for themselves how long to think. */
export const ADAPTIVE_CLAUDE = /^claude-[a-z]+-(4-[6-9]|[5-9])(?!\d)/;

const thinking = (contextWindow: number, outputLimit: number) => ({ contextWindow, outputLimit, thinks: true });
const plain = (contextWindow: number, outputLimit: number) => ({ contextWindow, outputLimit, thinks: false });

/** `other` errs on the small side: too small a window only splits a diff sooner. */
const FAMILIES: Readonly<Record<ProviderName, { known?: [RegExp, ModelTraits][]; other: ModelTraits }>> = {
  anthropic: {
    known: [[ADAPTIVE_CLAUDE, thinking(1_000_000, 64_000)]],
    other: thinking(200_000, 32_000),
  },
  openai: {
    known: [
      [/chat-latest|^(chat)?gpt-4o/, plain(128_000, 16_384)],
      [/^gpt-4\.1/, plain(1_000_000, 32_768)],
      // Of a 400,000-token window, only this much is open to input.
      [/^gpt-[5-9]/, thinking(272_000, 128_000)],
      [/^(o\d|codex-)/, thinking(200_000, 100_000)],
    ],
    other: plain(128_000, 16_384),
  },
  gemini: { other: thinking(1_000_000, 65_536) },
  // The backend asks the server whether a model thinks, and for its real window.
  ollama: { other: plain(32_768, 32_768) },
  deepseek: { known: [[/^deepseek-(flash|v[4-9])/, thinking(1_000_000, 65_536)]], other: thinking(64_000, 8192) },
  mistral: { known: [[/^magistral/, thinking(128_000, 32_768)]], other: plain(128_000, 32_768) },
  cohere: {
    known: [
      [/reasoning/, thinking(256_000, 32_000)],
      [/^command-a/, plain(256_000, 8000)],
    ],
    other: plain(128_000, 4000),
  },
  "openai-compatible": { other: thinking(65_536, 32_768) },
  // A client sets its own reply limit, and summarises a conversation that nears its window.
  "claude-cli": { other: thinking(160_000, 32_000) },
  "codex-cli": { other: thinking(200_000, 32_000) },
  "gemini-cli": { other: thinking(400_000, 32_000) },
};

export function traitsOf({ provider, model }: Model): ModelTraits {
  const { known = [], other } = FAMILIES[provider];
  return known.find(([family]) => family.test(model))?.[1] ?? other;
}
