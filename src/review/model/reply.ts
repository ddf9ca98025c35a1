// The shapes that the model replies in, and how a reply is read. Nothing here trusts the server to enforce them.
import { RULE_IDS, type RuleId, toRuleId } from "../../findings/rules.ts";
import { isSeverity, SEVERITIES, type Severity } from "../../findings/severity.ts";
import type { Mask } from "../../leaks/masker.ts";
import { isRecord, parseJson } from "../../support/records.ts";
import {
  answerOf,
  type ReplyFault,
  type ReplyParts,
  splitAtFence,
  takesBack,
  whyNotWholeAnswer,
} from "./reply-text.ts";

/** A finding as the model states it, before its evidence is checked. */
export interface Claim {
  readonly severity: Severity;
  readonly file: string;
  readonly line: number;
  readonly line_end: number;
  readonly rule_id: RuleId;
  readonly title: string;
  readonly description: string;
  readonly suggestion: string;
  readonly evidence: string;
  readonly related?: readonly ClaimedPlace[];
  readonly replacement?: string;
}

export type ClaimedPlace = Pick<Claim, "file" | "line" | "evidence">;

export type Reading<Value> = { readonly value: Value } | { readonly fault: ReplyFault };

const TEXT = { type: "string" };
const INTEGER = { type: "integer" };

function objectOf(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

// Models write fields in this order, so the code and the reasoning come before the verdict on them.
const PLACE = { file: TEXT, line: INTEGER, line_end: INTEGER, evidence: TEXT };
const ACCOUNT = { title: TEXT, description: TEXT, suggestion: TEXT };
const RATING = { severity: { type: "string", enum: SEVERITIES }, rule_id: { type: "string", enum: RULE_IDS } };
const RELATED = { type: "array", items: objectOf({ file: TEXT, line: INTEGER, evidence: TEXT }) };
const FINDING = objectOf({ ...PLACE, ...ACCOUNT, ...RATING });
const FINDING_WITH_RELATED = objectOf({ ...PLACE, related: RELATED, ...ACCOUNT, replacement: TEXT, ...RATING });
const VERDICT = objectOf({ id: INTEGER, explanation: TEXT, refuted: { type: "boolean" } });

export const FINDINGS_SCHEMA = objectOf({ findings: { type: "array", items: FINDING } });
export const FINDINGS_WITH_RELATED_SCHEMA = objectOf({ findings: { type: "array", items: FINDING_WITH_RELATED } });
export const VERDICTS_SCHEMA = objectOf({ verdicts: { type: "array", items: VERDICT } });

/** Masks after parsing, since JSON's escapes can hide a secret from the scanner. */
export function claimReader(mask: Mask): (reply: string, earlier?: string) => Reading<Claim[]> {
  return (reply, earlier) => {
    const reading = readClaims(reply, earlier);
    return "fault" in reading ? reading : { value: reading.value.map((claim) => maskClaim(claim, mask)) };
  };
}

function maskClaim(claim: Claim, mask: Mask): Claim {
  return {
    ...claim,
    file: mask(claim.file),
    title: mask(claim.title),
    description: mask(claim.description),
    suggestion: mask(claim.suggestion),
    evidence: mask(claim.evidence, claim.file),
    related: claim.related?.map(({ file, line, evidence }) => ({
      file: mask(file),
      line,
      evidence: mask(evidence, file),
    })),
    replacement: claim.replacement && mask(claim.replacement, claim.file),
  };
}

/** `earlier` is the faulty reply that this one repairs. */
export function readClaims(reply: string, earlier = ""): Reading<Claim[]> {
  const list = readList(reply, "findings");
  if ("fault" in list) return list;
  const claims: Claim[] = [];
  for (const [index, item] of list.value.items.entries()) {
    const claim = toClaim(item);
    if (typeof claim === "string") return wrongShape(`finding ${index + 1} ${claim}`);
    claims.push(claim);
  }
  // Counted as empty, so that the user is shown the earlier reply, which said more.
  if (takesBack(answerOf(earlier), claims)) return { fault: { reason: "empty" } };
  const fault = whyNotWholeAnswer(list.value, claims.length === 0);
  return fault ? { fault } : { value: claims };
}

/** The ids of the claims that were refuted. A claim with no verdict, or with two that differ, stands. */
export function readRefuted(reply: string): Reading<number[]> {
  const list = readList(reply, "verdicts");
  if ("fault" in list) return list;
  const verdicts = list.value.items
    .filter(isRecord)
    .filter(({ id, refuted }) => Number.isInteger(id) && typeof refuted === "boolean");
  if (verdicts.length < list.value.items.length)
    return wrongShape('each verdict needs a numeric "id", and "refuted": true or false');
  const upheld = new Set(verdicts.filter(({ refuted }) => !refuted).map(({ id }) => Number(id)));
  return { value: verdicts.map(({ id }) => Number(id)).filter((id) => !upheld.has(id)) };
}

function readList(reply: string, name: string): Reading<ReplyParts & { items: unknown[] }> {
  const answer = answerOf(reply);
  if (answer === "") return { fault: { reason: "empty" } };
  const { json, prose } = splitAtFence(answer);
  const parsed = parseJson(json);
  if (parsed === undefined) return { fault: { reason: /^(\{|\[\s*\{)/.test(json) ? "malformed-json" : "prose" } };
  const { [name]: items, ...otherFields } = isRecord(parsed) ? parsed : {};
  if (!Array.isArray(items)) return wrongShape(`it must be an object with a "${name}" array`);
  return { value: { items, json, prose, otherFields } };
}

/** The claim, or what is wrong with it. A field that the evidence check can fill in may be missing. */
function toClaim(item: unknown): Claim | string {
  if (!isRecord(item)) return "is not an object";
  const { text, whole } = fieldsOf(item);
  const severity = text("severity").toLowerCase();
  if (!isSeverity(severity)) return `needs a "severity" that is one of ${SEVERITIES.join(", ")}`;
  const missing = ["file", "title"].find((name) => text(name) === "");
  if (missing) return `needs a "${missing}"`;
  return {
    severity,
    file: text("file"),
    line: whole("line"),
    line_end: whole("line_end"),
    rule_id: toRuleId(text("rule_id")),
    title: text("title"),
    description: text("description"),
    suggestion: text("suggestion"),
    evidence: text("evidence"),
    ...(Array.isArray(item.related) && { related: item.related.filter(isRecord).map(toPlace) }),
    // Not trimmed, since its indentation counts.
    ...(typeof item.replacement === "string" && { replacement: item.replacement }),
  };
}

function toPlace(item: Record<string, unknown>): ClaimedPlace {
  const { text, whole } = fieldsOf(item);
  return { file: text("file"), line: whole("line"), evidence: text("evidence") || text("quote") };
}

/** A field that is missing or of the wrong type reads as "" or 0. */
function fieldsOf(item: Record<string, unknown>): { text(name: string): string; whole(name: string): number } {
  const text = (name: string): string => (typeof item[name] === "string" ? item[name].trim() : "");
  const whole = (name: string): number => {
    const number = typeof item[name] === "number" ? Math.trunc(item[name]) : Number.parseInt(text(name), 10);
    return Number.isSafeInteger(number) && number > 0 ? number : 0;
  };
  return { text, whole };
}

function wrongShape(problem: string): { fault: ReplyFault } {
  return { fault: { reason: "schema", problem } };
}
