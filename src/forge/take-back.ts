// Takes back what earlier runs said and no longer holds. Both steps need rights that posting does not, so a refusal
// is told and the run goes on.
import type { Finding } from "../findings/finding.ts";
import { plural } from "../support/text.ts";
import { isRefusal } from "./api.ts";
import type { Conversation, Forge, Posted, Stance } from "./forge.ts";
import { readThreadMarker, type SummaryState } from "./markers.ts";

/** What was done and what was refused, as sentences. */
interface Attempt {
  readonly done?: string;
  readonly refused?: string;
}

/** Resolves our open threads that report none of `findings`. */
export async function resolveFixed(
  forge: Forge,
  { viewer, reported }: Conversation,
  findings: readonly Finding[],
  state: SummaryState | undefined,
): Promise<Attempt & Pick<SummaryState, "resolved">> {
  const present = new Set(findings.map(({ fingerprint }) => fingerprint));
  const isFixed = (fingerprint: string): boolean => !present.has(fingerprint);
  // One that we resolved, and that is open again, was opened by a person.
  const resolvedBefore = new Set(state?.resolved.map(({ id }) => id));
  const resolved: SummaryState["resolved"] = [];
  let refused: string | undefined;
  try {
    for (const thread of reported.some(isFixed) ? await forge.listThreads(viewer) : []) {
      const fingerprints = readThreadMarker(thread.body);
      if (thread.isResolved || resolvedBefore.has(thread.id)) continue;
      if (fingerprints.length === 0 || !fingerprints.every(isFixed)) continue;
      await forge.resolve(thread);
      resolved.push({ id: thread.id, fingerprints });
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    refused = `The threads of fixed findings stay open. ${error.message}`;
  }
  return { resolved, refused, ...(resolved.length > 0 && { done: `Resolved ${plural(resolved.length, "thread")}.` }) };
}

export async function withdrawStance(
  forge: Forge,
  conversation: Conversation,
  standing: Stance,
  posted: Posted | undefined,
): Promise<Attempt> {
  const what = standing === "APPROVE" ? "approval" : "request for changes";
  try {
    await forge.withdraw(conversation);
    return { done: `Withdrew the earlier ${what}.` };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // Where the forge keeps reviews, a new stance replaces the old one anyway.
    const isReplaced = conversation.reviews && posted && posted.stance !== "COMMENT";
    return isReplaced ? {} : { refused: `The earlier ${what} still stands. ${error.message}` };
  }
}
