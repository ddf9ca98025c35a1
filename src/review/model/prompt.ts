// Fills the templates in templates/prompts/. What goes in has been masked already.
import rulesTemplate from "../../../templates/COMMITBRIEF.md?raw";
import repairEmpty from "../../../templates/prompts/repair-empty.md?raw";
import repairProse from "../../../templates/prompts/repair-prose.md?raw";
import repairShape from "../../../templates/prompts/repair-shape.md?raw";
import repairTruncated from "../../../templates/prompts/repair-truncated.md?raw";
import reviewTemplate from "../../../templates/prompts/review.md?raw";
import systemTemplate from "../../../templates/prompts/system.md?raw";
import verifyTemplate from "../../../templates/prompts/verify.md?raw";
import verifySystemTemplate from "../../../templates/prompts/verify-system.md?raw";
import type { Finding } from "../../findings/finding.ts";
import { fingerprint } from "../../findings/fingerprint.ts";
import { RULE_IDS } from "../../findings/rules.ts";
import { printableLine } from "../../support/text.ts";
import { CONTEXT_LINES, hunksBetween } from "../diff/hunks.ts";
import type { FilePatch } from "../diff/patch.ts";
import { renderDiff } from "../diff/render.ts";
import { FINDINGS_SCHEMA, VERDICTS_SCHEMA } from "./reply.ts";
import type { ReplyFault } from "./reply-text.ts";

export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** The JSON Schema of the reply. */
  readonly schema: Record<string, unknown>;
}

/** What stays the same for every call of one review. */
export interface Instructions {
  readonly rules: string;
  /** Absent for the built-in rules. */
  readonly rulesFile?: string;
  readonly lang: string;
}

/** Vendors' tokenizers differ and are not all public. Code averages more than this, so estimates err high. */
export const BYTES_PER_TOKEN = 3;

const REPAIRS = { empty: repairEmpty, prose: repairProse, "malformed-json": repairTruncated, schema: repairShape };

export function reviewPrompt({ rules, lang }: Instructions, patches: readonly FilePatch[], isPart = false): Prompt {
  const scope = isPart ? "Review this part of a larger change. The rest is reviewed apart." : "Review this change.";
  return {
    system: fill(systemTemplate, { rules, lang: printableLine(lang), ruleIds: RULE_IDS.join(", ") }),
    user: fill(reviewTemplate, { scope, diff: renderDiff(patches) }),
    schema: FINDINGS_SCHEMA,
  };
}

/** The same request, followed by what was wrong with the reply. */
export function repairPrompt(prompt: Prompt, fault: ReplyFault, reply: string): Prompt {
  return { ...prompt, user: `${prompt.user}\n\n${fill(REPAIRS[fault.reason], { reply, problem: fault.problem })}` };
}

/** A claim's id is its place in `findings`, from 1. */
export function verifyPrompt(
  { rules }: Instructions,
  patches: readonly FilePatch[],
  findings: readonly Finding[],
): Prompt {
  const claims = findings.map(({ file, line, title, description }, index) =>
    JSON.stringify({ id: index + 1, file, line, title, description }),
  );
  return {
    system: fill(verifySystemTemplate, { rules }),
    user: fill(verifyTemplate, { diff: renderDiff(patches), claims: claims.join("\n") }),
    schema: VERDICTS_SCHEMA,
  };
}

export function promptTokens({ system, user, schema }: Prompt): number {
  const bytes = Buffer.byteLength(system) + Buffer.byteLength(user) + JSON.stringify(schema).length;
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

/** Changes whenever the product would prompt differently, which makes a measurement of review quality stale. */
export function promptHash(): string {
  const [before, after] = [
    ["kept", "old"],
    ["kept", "new"],
  ] as const;
  const hunks = hunksBetween(before, after);
  const sample = reviewPrompt({ rules: rulesTemplate, lang: "en" }, [
    { path: "a", status: "modified", hunks, before, after },
  ]);
  const others = [...Object.values(REPAIRS), verifySystemTemplate, verifyTemplate];
  return fingerprint(JSON.stringify([sample, CONTEXT_LINES, VERDICTS_SCHEMA]), ...others);
}

/** One pass, so that a placeholder inside a value stays text. */
function fill(template: string, values: Readonly<Record<string, string | undefined>>): string {
  return template.trim().replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] ?? "");
}
