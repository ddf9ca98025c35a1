export const API_NAMES = [
  "anthropic",
  "openai",
  "gemini",
  "ollama",
  "deepseek",
  "mistral",
  "cohere",
  "openai-compatible",
] as const;

/** The command-line clients of coding agents. Each has its own sign-in, so it takes no key and no address. */
export const CLIENT_NAMES = ["claude-cli", "codex-cli", "gemini-cli"] as const;

export const PROVIDER_NAMES = [...API_NAMES, ...CLIENT_NAMES] as const;

export type ApiName = (typeof API_NAMES)[number];
export type ClientName = (typeof CLIENT_NAMES)[number];
export type ProviderName = ApiName | ClientName;

export function isClient(provider: unknown): provider is ClientName {
  return CLIENT_NAMES.some((name) => name === provider);
}

/** The variables that hold each vendor's key; the first that is set counts. */
export const KEY_VARIABLES: Readonly<Partial<Record<ProviderName, readonly string[]>>> = {
  anthropic: ["ANTHROPIC_API_KEY"],
  openai: ["OPENAI_API_KEY"],
  gemini: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  deepseek: ["DEEPSEEK_API_KEY"],
  mistral: ["MISTRAL_API_KEY"],
  cohere: ["COHERE_API_KEY", "CO_API_KEY"],
};
