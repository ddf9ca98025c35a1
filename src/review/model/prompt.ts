// Fills the templates in templates/prompts/. What goes in has been masked already.
import rulesTemplate from "../../../templates/COMMITBRIEF.md?raw";
import repairEmpty from "../../../templates/prompts/repair-empty.md?raw";
import repairProse from "../../../templates/prompts/repair-prose.md?raw";
import repairShape from "../../../templates/prompts/repair-shape.md?raw";
import repairTruncated from "../../../templates/prompts/repair-truncated.md?raw";
import reviewTemplate from "../../../templates/prompts/review.md?raw";
import systemTemplate from "../../../templates/prompts/system.md?raw";
import relatedSystemTemplate from "../../../templates/prompts/system-related.md?raw";
import verifyTemplate from "../../../templates/prompts/verify.md?raw";
import verifyRelatedTemplate from "../../../templates/prompts/verify-related.md?raw";
import verifySystemTemplate from "../../../templates/prompts/verify-system.md?raw";
import type { Finding } from "../../findings/finding.ts";
import { fingerprint } from "../../findings/fingerprint.ts";
import { RULE_IDS } from "../../findings/rules.ts";
import { printableLine } from "../../support/text.ts";
import type { Background } from "../context/gather.ts";
import { CONTEXT_LINES, hunksBetween } from "../diff/hunks.ts";
import type { FilePatch } from "../diff/patch.ts";
import { renderDiff } from "../diff/render.ts";
import { FINDINGS_SCHEMA, FINDINGS_WITH_RELATED_SCHEMA, VERDICTS_SCHEMA } from "./reply.ts";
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

/** Without a background, the model is told to judge the diff alone. */
export function reviewPrompt(
  { rules, lang }: Instructions,
  patches: readonly FilePatch[],
  isPart = false,
  background?: Background,
): Prompt {
  const scope = isPart ? "Review this part of a larger change. The rest is reviewed apart." : "Review this change.";
  const system = background ? relatedSystemTemplate : systemTemplate;
  return {
    system: fill(system, { rules, lang: printableLine(lang), ruleIds: RULE_IDS.join(", ") }),
    user: fill(reviewTemplate, { scope, background: renderBackground(background), diff: renderDiff(patches) }),
    schema: background ? FINDINGS_WITH_RELATED_SCHEMA : FINDINGS_SCHEMA,
  };
}

function renderBackground(background: Background | undefined): string {
  const section = (tag: string, text = ""): string => text && `<${tag}>\n${text}\n</${tag}>\n\n`;
  return section("intent", background?.intent) + section("related_code", background?.related);
}

/** Follows a request, and says what was wrong with the reply to it. */
export function repairRequest(fault: ReplyFault, reply: string): string {
  return fill(REPAIRS[fault.reason], { reply, problem: fault.problem });
}

/** A claim's id is its place in `findings`, from 1. */
export function verifyPrompt(
  { rules }: Instructions,
  patches: readonly FilePatch[],
  findings: readonly Finding[],
  background?: Background,
): Prompt {
  const claims = findings.map(({ file, line, title, description, related }, index) =>
    JSON.stringify({ id: index + 1, file, line, title, description, related }),
  );
  return {
    system: fill(verifySystemTemplate, { rules }) + (background ? `\n\n${verifyRelatedTemplate.trim()}` : ""),
    user: fill(verifyTemplate, {
      background: renderBackground(background),
      diff: renderDiff(patches),
      claims: claims.join("\n"),
    }),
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
  const patch: FilePatch = { path: "a", status: "modified", hunks, before, after };
  const background = { intent: "intent", related: "related", files: [] };
  const sample = reviewPrompt({ rules: rulesTemplate, lang: "en" }, [patch], false, background);
  const others = [...Object.values(REPAIRS), verifySystemTemplate, verifyRelatedTemplate, verifyTemplate];
  return fingerprint(JSON.stringify([sample, CONTEXT_LINES, VERDICTS_SCHEMA]), ...others);
}

/** One pass, so that a placeholder inside a value stays text. */
function fill(template: string, values: Readonly<Record<string, string | undefined>>): string {
  return template.trim().replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] ?? "");
}
