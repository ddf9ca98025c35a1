import type { Severity } from "../findings/severity.ts";
import type { UserPattern } from "../support/pattern.ts";
import type { ProviderName } from "./provider-names.ts";

/** The settings in force, under the names that the files use. schema.ts says what each means. */
export interface Config {
  version: 1;
  /** Absent when nothing names one. */
  provider?: ProviderName | "none";
  providers: Partial<Record<ProviderName, ProviderConfig>>;
  hooks: { fail_on: Severity; pre_push: { review: boolean; timeout: Duration; on_error: "warn" | "block" } };
  guard: { secret_scan: boolean; secret_patterns: UserPattern[]; secret_allow: SecretAllowance[]; gitleaks: boolean };
  review: {
    flaky: boolean;
    baseline: boolean;
    verify: boolean;
    context: ContextMode;
    context_tokens: number;
    max_lookups: number;
    timeout: Duration;
    sandbox_rerun: number;
    sandbox_command: string[] | Record<string, string[]>;
  };
  cost: { warn_threshold_usd: number };
  cache: { enabled: boolean; ttl_days: number; max_size_mb: number };
  output: { lang: string; color: "auto" | "always" | "never" };
}

export const CONTEXT_MODES = ["diff", "related", "explore"] as const;

export type ContextMode = (typeof CONTEXT_MODES)[number];

/** As typed, and known to be valid for `parseDuration`. */
export type Duration = string | number;

export interface ProviderConfig {
  model?: string;
  api_key?: string;
  api_key_env?: string;
  base_url?: string;
  context_window?: number;
  pricing?: Record<string, { input_per_1m?: number; output_per_1m?: number; cached_input_per_1m?: number }>;
}

/** Applies when all the fields that it has match. */
export interface SecretAllowance {
  path?: string;
  pattern?: string;
  fingerprint?: string;
  reason?: string;
}

export function defaultConfig(): Config {
  return {
    version: 1,
    providers: {},
    hooks: { fail_on: "critical", pre_push: { review: false, timeout: "90s", on_error: "warn" } },
    guard: { secret_scan: true, secret_patterns: [], secret_allow: [], gitleaks: true },
    review: {
      flaky: true,
      baseline: true,
      verify: false,
      context: "related",
      context_tokens: 24_000,
      max_lookups: 20,
      timeout: "10m",
      sandbox_rerun: 0,
      sandbox_command: [],
    },
    cost: { warn_threshold_usd: 0.5 },
    cache: { enabled: true, ttl_days: 7, max_size_mb: 0 },
    output: { lang: "en", color: "auto" },
  };
}
