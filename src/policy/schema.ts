import { closest } from "fastest-levenshtein";
import type * as z from "zod";
import { checkData, parseData } from "../config/data-file.ts";
import { count, list, oneOf, section, text, toggle, version } from "../config/fields.ts";
import { matchesRule } from "../findings/rule-pattern.ts";
import { RULE_IDS } from "../findings/rules.ts";
import { SEVERITIES } from "../findings/severity.ts";
import { UserError } from "../support/errors.ts";
import { decodeText } from "../support/files.ts";
import type { Policy } from "./policy.ts";

// A misspelt rule would deny nothing, and say nothing.
const rule = text.toLowerCase().refine((pattern) => RULE_IDS.some((id) => matchesRule(pattern, id)), {
  error: ({ input }) => `names no rule; the nearest is ${closest(String(input).slice(0, 64), RULE_IDS)}`,
});

export const policySchema: z.ZodType<Policy> = section({
  version: version.describe("The format of this file."),
  thresholds: section(
    Object.fromEntries(
      SEVERITIES.map((severity) => [severity, count().describe(`The most ${severity} findings allowed.`)]),
    ),
  ),
  total: count().describe("The most findings allowed in all."),
  rules: section({
    deny: list(rule).describe("Rules that block at any count."),
    allow: list(rule).describe("Rules that are left out of the counts."),
  }),
  require_review: toggle.describe("Block a push while it holds a change that no stored review covers."),
  ignore_comments: oneOf(["allow", "with-reason", "never"]).describe("Which ignore comments count."),
});

export function parsePolicy(name: string, bytes: Uint8Array): Policy {
  const file = { name, text: decodeText(bytes, name) };
  const data = parseData(file);
  if (data === undefined || data === null) {
    throw new UserError(`${name} is empty, so it is not clear what should block.`, {
      hint: "Write limits in it, such as `thresholds: { critical: 0 }`, or delete it to use the default policy.",
    });
  }
  return checkData(policySchema, data, file);
}
