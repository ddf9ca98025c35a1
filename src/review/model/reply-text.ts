// Reads what a reply holds besides its list of findings: reasoning, prose and other fields. If that were ignored, a
// refusal, or a finding under the wrong key, would pass for a clean review.

import { isAtLeast, isSeverity, type Severity } from "../../findings/severity.ts";
import { parseJson } from "../../support/records.ts";

export interface ReplyFault {
  readonly reason: "empty" | "prose" | "malformed-json" | "schema";
  /** For `schema`: what is wrong, for the repair prompt. */
  readonly problem?: string;
}

export interface ReplyParts {
  readonly json: string;
  /** The text around a code fence. */
  readonly prose: string;
  readonly otherFields: Readonly<Record<string, unknown>>;
}

/** Some chat templates put the opening tag in the prompt, so only the closing one is looked for. */
const END_OF_REASONING = /<\/(?:think|thinking|thoughts?|reasoning|analysis|reflection)>|\[\/think\]/gi;
const MOST_TAGS_TRIED = 20;

const SUBJECT =
  "(?:the|this|these|my|your) (?:code )?(?:changes?|diff|code|commit|review|results?|json|answer|findings)";
const DEFECTS = "(?:real |obvious )?(?:issues?|defects?|findings?|problems?|bugs?)";
/** A sentence that introduces the JSON or agrees with an empty list. Any other sentence may hold a finding. */
const AGREES = new RegExp(
  `^(?:${[
    "ok|okay|sure|done|lgtm|clean|none|success|complete|completed|passed|approved|all good|result|json",
    `here(?:'s| is| are| it is)(?: ${SUBJECT}(?: object| result| in json)?)?`,
    `(?:i )?(?:have )?reviewed ${SUBJECT}`,
    `(?:there are |i see |(?:i )?found )?no ${DEFECTS}(?: (?:were )?(?:found|detected)| to report)?(?: in ${SUBJECT})?`,
    `(?:${SUBJECT} |it |everything )?(?:looks?|is|are) (?:good|fine|correct|clean|safe)(?: to me)?`,
  ].join("|")})$`,
  "i",
);
const DECLINES =
  /\b(?:cannot|can['’]?t|could ?n[o'’]t|unable to|not able to|won['’]t|will not) (?:\w+ ){0,3}(?:review|help|assist|analy[sz]e|comply|read|process)|\bnot (?:been )?reviewed\b|"error"\s*:\s*["{t]/i;
const STATED_SEVERITY = /"severity"\s*:\s*"(\w+)"/gi;
const BEGUN_FINDING = /\[\s*\{\s*"(?:file|line|title|severity)"/;

/** The reply without the reasoning in front of it. The JSON itself may quote a closing tag. */
export function answerOf(reply: string): string {
  const ends = [...reply.matchAll(END_OF_REASONING)].map(({ index, 0: tag }) => index + tag.length);
  const rest = (from: number): string => reply.slice(from).trim();
  const isJson = (from: number): boolean => {
    const { json, prose } = splitAtFence(rest(from));
    return parseJson(json) !== undefined && prose.search(END_OF_REASONING) === -1;
  };
  return rest([0, ...ends.slice(0, MOST_TAGS_TRIED)].find(isJson) ?? ends.at(-1) ?? 0);
}

/** From the first fence to the last, since the JSON may quote a fence. A reply that was cut has no closing one. */
export function splitAtFence(answer: string): Pick<ReplyParts, "json" | "prose"> {
  const opening = /^[{["]/.test(answer) ? null : /```(json[c5]?\b)?/i.exec(answer);
  if (!opening) return { json: answer, prose: "" };
  const inside = answer.slice(opening.index + opening[0].length);
  const closing = inside.lastIndexOf("```");
  const [json, after] = closing === -1 ? [inside, ""] : [inside.slice(0, closing), inside.slice(closing + 3)];
  return { json: json.trim(), prose: `${answer.slice(0, opening.index)}\n${after}` };
}

/** The fault in a reply that says more than its list does. An empty list counts only with nothing beside it. */
export function whyNotWholeAnswer({ json, prose, otherFields }: ReplyParts, isEmpty: boolean): ReplyFault | undefined {
  const others = Object.values(otherFields);
  const saysMore = isEmpty ? !others.every(agrees) : otherFields.error || BEGUN_FINDING.test(JSON.stringify(others));
  // Of two equal keys, JSON.parse keeps the last.
  if (saysMore || (json.match(/(?<!\\)"findings"\s*:/g) ?? []).length > 1) {
    return { reason: "schema", problem: 'it must have the one field "findings", with every finding in it' };
  }
  return isEmpty && !agrees(prose) ? { reason: "prose" } : undefined;
}

function agrees(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  if (typeof value !== "string") return value === null || value === 0;
  return value.split(/[.,:!\n]/).every((sentence) => sentence.trim() === "" || AGREES.test(sentence.trim()));
}

/** Whether a repair drops what the faulty answer had reported, or turns its refusal into a clean review. */
export function takesBack(earlier: string, repaired: readonly { severity: Severity }[]): boolean {
  if (repaired.length === 0 && (DECLINES.test(earlier) || BEGUN_FINDING.test(earlier))) return true;
  const stated = [...earlier.matchAll(STATED_SEVERITY)].map(([, word = ""]) => word.toLowerCase()).filter(isSeverity);
  return stated.some((floor) => !repaired.some(({ severity }) => isAtLeast(severity, floor)));
}
