// Turns what a failed client said into one of a few kinds, each with its own advice.
import type { ClientName } from "../../config/provider-names.ts";
import { kindOfWords, quotable } from "../failure.ts";
import { type FailureKind, ProviderError } from "../failure-kind.ts";
import { VENDORS } from "../vendors.ts";

/** In this order: a usage limit may say "upgrade", and a complaint about a flag may be followed by the whole help. */
const TELLING_WORDS: readonly [FailureKind, RegExp][] = [
  [
    "too-old",
    /unknown (option|argument|configuration field|feature)|unexpected argument|unrecognized (option|subcommand)|newer version|no longer supported/i,
  ],
  [
    "credit",
    /usage limit|limit reached|hit your .{0,20}limit|out of .{0,20}usage|quota|rate.?limit|credit balance|RESOURCE_EXHAUSTED|\b429\b/i,
  ],
  ["key", /not (logged|signed) in|\b(log|sign) ?in\b|auth method|authenticat|unauthorized|api.?key|\b401\b/i],
  ["model", /selected model|model .{0,60}not (found|supported|exist)|\b404\b/i],
  // An administrator's policy may forbid MCP servers.
  ["no-tools", /\bMCP\b/],
];

/** Gemini CLI's exit code for a failed sign-in. */
const NOT_SIGNED_IN = 41;

export function explainFailure(provider: ClientName, said: string, status?: number): ProviderError {
  const { label, program, npmPackage, signIn } = VENDORS[provider];
  const told = TELLING_WORDS.find(([, words]) => words.test(said))?.[0];
  const kind = status === NOT_SIGNED_IN ? "key" : (kindOfWords(said) ?? told ?? "failed");
  const advice: Partial<Record<FailureKind, [string, string]>> = {
    "too-old": ["is too old for commitbrief", `Update it, for example with: npm install --global ${npmPackage}@latest`],
    credit: ["has reached a usage limit", "Try again when the limit has reset, or use another --provider."],
    key: ["is not signed in", `Sign in with \`${signIn}\`, and try again.`],
    model: ["cannot use that model", `Check the name in --model or providers.${provider}.model.`],
    "too-long": [
      "found the prompt too long",
      `Lower providers.${provider}.context_window, so that diffs are split sooner.`,
    ],
  };
  const [what, hint] = advice[kind] ?? [
    "failed",
    `Check that \`${program}\` works by itself, or use another --provider.`,
  ];
  return new ProviderError(kind, `${label} ${what} (${quotable(said)}).`, hint);
}
