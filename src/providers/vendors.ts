// What is known of each provider without loading its SDK.
import type { ApiName, ClientName } from "../config/provider-names.ts";
import type { Model } from "./provider.ts";

interface Vendor {
  label: string;
  /** What `setup` offers. The first is the default. */
  models: readonly string[];
  /** Its name in genai-prices. */
  priceId?: string;
}

export interface ApiVendor extends Vendor {
  /** The SDK that speaks to it: a file in backends/. */
  backend: "anthropic" | "openai" | "gemini" | "ollama";
  baseUrl?: string;
  /** The vendor's own variable for another address. */
  urlVariable?: string;
  /** Where to get a key. */
  keyPage?: string;
}

interface ClientVendor extends Vendor {
  /** The name on PATH. No setting changes it. */
  program: string;
  npmPackage: string;
  /** The command that signs in. */
  signIn: string;
}

/** Leaves the choice of model to a coding client. */
export const CLIENT_DEFAULT_MODEL = "default";

export const VENDORS: Readonly<Record<ApiName, ApiVendor> & Record<ClientName, ClientVendor>> = {
  anthropic: {
    label: "Anthropic",
    backend: "anthropic",
    baseUrl: "https://api.anthropic.com",
    urlVariable: "ANTHROPIC_BASE_URL",
    keyPage: "https://platform.claude.com/settings/keys",
    // The default needs a list price for the cost check, and genai-prices has none for 5.6.
    models: ["claude-opus-5-5", "claude-sonnet-5-5", "claude-haiku-5-5", "claude-opus-5-6", "claude-sonnet-5-6"],
    priceId: "anthropic",
  },
  openai: {
    label: "OpenAI",
    backend: "openai",
    baseUrl: "https://api.openai.com/v1",
    urlVariable: "OPENAI_BASE_URL",
    keyPage: "https://platform.openai.com/api-keys",
    models: ["gpt-5.4-mini", "gpt-5.6-luna", "gpt-5.6-terra", "gpt-5.6-sol"],
    priceId: "openai",
  },
  gemini: {
    label: "Gemini",
    backend: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com",
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    keyPage: "https://aistudio.google.com/apikey",
    models: ["gemini-3.8-flash", "gemini-3.1-flash-lite"],
    priceId: "google",
  },
  ollama: {
    label: "Ollama",
    backend: "ollama",
    baseUrl: "http://127.0.0.1:11434",
    urlVariable: "OLLAMA_HOST",
    models: ["qwen2.5-coder:14b"],
  },
  deepseek: {
    label: "DeepSeek",
    backend: "openai",
    baseUrl: "https://api.deepseek.com",
    keyPage: "https://platform.deepseek.com/api_keys",
    models: ["deepseek-flash", "deepseek-v4-pro"],
    priceId: "deepseek",
  },
  mistral: {
    label: "Mistral",
    backend: "openai",
    baseUrl: "https://api.mistral.ai/v1",
    keyPage: "https://console.mistral.ai/api-keys",
    models: ["mistral-large-latest", "codestral-latest"],
    priceId: "mistral",
  },
  cohere: {
    label: "Cohere",
    backend: "openai",
    baseUrl: "https://api.cohere.ai/compatibility/v1",
    keyPage: "https://dashboard.cohere.com/api-keys",
    models: ["command-a-03-2025"],
    priceId: "cohere",
  },
  "openai-compatible": { label: "The OpenAI-compatible server", backend: "openai", models: [] },
  "claude-cli": {
    label: "Claude Code",
    program: "claude",
    npmPackage: "@anthropic-ai/claude-code",
    signIn: "claude auth login",
    models: [CLIENT_DEFAULT_MODEL, "opus", "sonnet", "haiku"],
  },
  "codex-cli": {
    label: "Codex",
    program: "codex",
    npmPackage: "@openai/codex",
    signIn: "codex login",
    models: [CLIENT_DEFAULT_MODEL],
  },
  "gemini-cli": {
    label: "Gemini CLI",
    program: "gemini",
    npmPackage: "@google/gemini-cli",
    signIn: "gemini",
    models: [CLIENT_DEFAULT_MODEL, "pro", "flash"],
  },
};

/** What to call the model in a sentence. */
export function modelLabel({ provider, model }: Model): string {
  return model === CLIENT_DEFAULT_MODEL ? VENDORS[provider].label : model;
}
