export const PROVIDER_NAMES = [
  "anthropic",
  "openai",
  "gemini",
  "ollama",
  "deepseek",
  "mistral",
  "cohere",
  "openai-compatible",
] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** The variables that hold each vendor's key; the first that is set counts. */
export const KEY_VARIABLES: Readonly<Partial<Record<ProviderName, readonly string[]>>> = {
  anthropic: ["ANTHROPIC_API_KEY"],
  openai: ["OPENAI_API_KEY"],
  gemini: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  deepseek: ["DEEPSEEK_API_KEY"],
  mistral: ["MISTRAL_API_KEY"],
  cohere: ["COHERE_API_KEY", "CO_API_KEY"],
};
