// Which earlier change a commit message names, and whether it blames that change for a bug.

/** A commit's id, or a pull request's number. */
const REFERENCE = String.raw`(?:\b([0-9a-f]{7,40})\b|(?:#|/pull/|/merge_requests/|\bPR ?|!)(\d{1,7})\b)`;
/** What may stand between the blame and the reference: "the commit", "PR", a bracket, the start of an address. */
const LEAD_IN = String.raw`[\s:(["'\x60]{0,8}(?:(?:the|commit|change|pull request|PR|MR)[\s:(["'\x60]{1,8}){0,3}(?:https?://\S{1,200}?|[\w.-]{1,80}/[\w.-]{1,80}(?=#))?`;
const BLAME = String.raw`\b(?:regress(?:ions?|ed)|introduced|caused|broken?)(?: (?:\w+ ){0,2}(?:by|in|from|since|with|after|of))`;

const BLAMED = new RegExp(`${BLAME}${LEAD_IN}${REFERENCE}`, "gi");
/** The kernel's trailer. With a number it would name an issue, so only an id counts. */
const FIXES_TRAILER = /^\s?Fixes: (?:commit )?([0-9a-f]{7,40})\b/gim;
/** "Introduced in" also dates a feature, so the message has to speak of a bug too. */
const SPEAKS_OF_A_BUG = /\b(?:fix\w*|bugs?|regress\w+|broke\w*|crash\w*)\b/i;

/** Ids, and numbers as `#12`, of the changes that the message names as the cause of a bug. */
export function causesNamedIn(message: string): string[] {
  if (!SPEAKS_OF_A_BUG.test(message)) return [];
  // Messages are wrapped, so a phrase may span lines.
  return [...message.matchAll(FIXES_TRAILER), ...message.replace(/\s+/g, " ").matchAll(BLAMED)].map(toName);
}

/** Every change that the message refers to, for whatever reason. */
export function changesNamedIn(message: string): string[] {
  return [...message.matchAll(new RegExp(REFERENCE, "gi"))].map(toName);
}

/** The name of the pull request that this commit squashed, from a subject that ends in `(#12)`. */
export function ownPullRequest(message: string): string | undefined {
  return /^.*\((#\d+)\)[ \t]*(?:\r?\n|$)/.exec(message)?.[1];
}

function toName([, id, number]: RegExpMatchArray): string {
  return id?.toLowerCase() ?? `#${number}`;
}
