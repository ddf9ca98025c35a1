// What a config file may hold. The reference page and the JSON Schema for editors are generated from this.
import * as z from "zod";
import { SEVERITIES } from "../findings/severity.ts";
import { CONTEXT_MODES } from "./config.ts";
import { amount, count, duration, list, oneOf, section, text, toggle, version } from "./fields.ts";
import { isClient, PROVIDER_NAMES } from "./provider-names.ts";
import { hasUnknownPlaceholder, SANDBOX_PLACEHOLDERS } from "./sandbox-placeholders.ts";
import { glob, secretPatterns } from "./secret-patterns.ts";

const withoutEffect = z
  .unknown()
  .meta({ description: "A key of the Go CommitBrief; it has no effect.", deprecated: true });

const baseUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://" })
  .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "must not hold a user or password; use api_key");

const price = section({
  input_per_1m: amount.describe("US dollars for a million input tokens."),
  output_per_1m: amount.describe("US dollars for a million output tokens, thinking included."),
  cached_input_per_1m: amount.describe("US dollars for a million input tokens read from the vendor's cache."),
});

const model = text.describe("The model to call.");
const modelFacts = {
  context_window: count().describe("How many tokens the model takes; a larger diff is split."),
  pricing: z.record(z.string(), price, "must map each model to its prices").describe("Prices by model."),
};

const provider = section({
  model,
  api_key: text.describe("The key itself. Keep it out of files that git tracks."),
  api_key_env: text
    .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not the key itself")
    .describe("The environment variable that holds the key."),
  base_url: baseUrl.describe("Where the provider's API is."),
  ...modelFacts,
});

const client = section({ model, ...modelFacts });

const allowance = section({
  path: glob.describe("A path or gitignore glob."),
  pattern: text.describe("A name from `commitbrief leaks --patterns`."),
  fingerprint: text.describe("A finding's fingerprint."),
  reason: text.describe("Why this is safe, for the next reader."),
}).refine(
  ({ path, pattern, fingerprint }) => path ?? pattern ?? fingerprint,
  "must have a path, pattern or fingerprint",
);

const argv = z.array(z.union([z.string(), z.number()]).transform(String).pipe(z.string()));

const sandboxCommand = z
  .union(
    [argv, z.record(z.string(), argv)],
    "must be a list of arguments, or a map from glob to such a list, never one string",
  )
  .refine(
    (command) => !Object.values(command).flat().some(hasUnknownPlaceholder),
    `has an unknown placeholder; use ${SANDBOX_PLACEHOLDERS.map((name) => `{{.${name}}}`).join(", ")}`,
  );

export const configFileSchema = section({
  $schema: text.describe("Where an editor finds the JSON Schema."),
  version: version.describe("The format of this file."),
  provider: oneOf([...PROVIDER_NAMES, "none"]).describe("Who reviews. `none` runs the offline checks alone."),
  providers: section(Object.fromEntries(PROVIDER_NAMES.map((name) => [name, isClient(name) ? client : provider]))),
  hooks: section({
    fail_on: oneOf([...SEVERITIES]).describe(
      "With no policy file, the hooks block findings of this severity and above.",
    ),
    pre_push: section({
      review: toggle.describe("Have the model review what a push sends."),
      timeout: duration.describe("How long a push waits for the model."),
      on_error: oneOf(["warn", "block"]).describe("What a push does when the model cannot answer."),
    }),
  }),
  guard: section({
    secret_scan: toggle.describe("Stop a review whose added lines hold a secret. The hooks always scan."),
    secret_patterns: secretPatterns.describe("Your own patterns, added to the built-in ones."),
    secret_allow: list(allowance).describe("Secrets to let through. An entry applies when all its fields match."),
    gitleaks: toggle.describe("Honour `.gitleaks.toml` and `.gitleaksignore`."),
    token_preflight: withoutEffect,
    injection_scan: withoutEffect,
  }),
  review: section({
    flaky: toggle.describe("Look for flaky patterns in changed tests."),
    baseline: toggle.describe("Leave out the findings accepted in `.commitbrief/baseline.json`."),
    verify: toggle.describe("Make one more call that tries to refute each finding."),
    context: oneOf(CONTEXT_MODES).describe(
      "What the model sees: the diff alone, related code too, or also what it looks up.",
    ),
    context_tokens: count().describe("The most related code in one call."),
    max_lookups: count(1000).describe("The most tool calls for one part of a change, with `explore`."),
    timeout: duration.describe("How long a whole review may take."),
    sandbox_rerun: count(1000).describe("How often to rerun a test that looks flaky; 0 for never."),
    sandbox_command: sandboxCommand.describe("The arguments that run one test, or a map from glob to such a list."),
    architecture: withoutEffect,
    architecture_file: withoutEffect,
  }),
  cost: section({
    warn_threshold_usd: amount.describe("Above this estimate a review asks on a terminal, and stops elsewhere."),
  }),
  cache: section({
    enabled: toggle.describe("Store reviews, to replay them and to enforce their findings in the hooks."),
    ttl_days: amount.describe("For how many days a stored review is replayed; 0 for ever."),
    max_size_mb: amount.describe("Past this size the oldest stored reviews go; 0 for no limit."),
  }),
  output: section({
    lang: text.describe("The language that the model writes in."),
    color: oneOf(["auto", "always", "never"]).describe("When to use colour."),
    stream: withoutEffect,
  }),
  command: withoutEffect,
  commit: withoutEffect,
});
