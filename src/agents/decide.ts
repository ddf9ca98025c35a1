// The one decision behind every agent's hook: what was noticed about a call goes in, and what to answer comes out.

export interface Concern {
  readonly kind: "skips-hooks" | "adds-secret" | "excuses-finding" | "blocking-finding";
  /** One line, such as "git commit --no-verify" or "src/db.js:3  AWS access key". It never quotes the call. */
  readonly what: string;
}

export type Decision =
  | { readonly kind: "pass"; readonly warning?: string }
  /** `ask` puts the call to the person. `continue` sends an agent that wants to stop back to work. */
  | { readonly kind: "deny" | "ask" | "continue"; readonly reason: string };

interface Answer {
  readonly to: Concern["kind"];
  readonly kind: "deny" | "ask" | "continue";
  readonly problem: string;
  readonly advice: string;
}

/** The gravest first. The advice names no way around the check, since an agent would take it. */
const ANSWERS: readonly Answer[] = [
  {
    to: "skips-hooks",
    kind: "deny",
    problem: "this would skip or switch off the hooks that check commits and pushes",
    advice: "Leave the hooks on, and fix what they report. If you think that they are wrong, stop and tell the user.",
  },
  {
    to: "adds-secret",
    kind: "deny",
    problem: "this would write a secret into a file that git would track",
    advice:
      "Read the value from the environment, or from a file that git ignores. If it is not a secret, stop and tell the user.",
  },
  {
    to: "excuses-finding",
    kind: "ask",
    problem: "this would excuse a finding, or change what counts as one",
    advice: "That is the user's decision, not the agent's. Fix the finding, or ask the user to make the exception.",
  },
  {
    to: "blocking-finding",
    kind: "continue",
    problem: "a stored review has findings that will block this work from being committed or pushed",
    advice: "Fix them now. If you think that one is wrong, leave the code as it is and tell the user why.",
  },
];

const MOST_LISTED = 10;

/** `canAsk` says whether the agent's protocol can put a question to the person. */
export function decide(concerns: readonly Concern[], canAsk: boolean): Decision {
  const answer = ANSWERS.find(({ to }) => concerns.some(({ kind }) => kind === to));
  if (!answer) return { kind: "pass" };
  const lines = [...new Set(concerns.filter(({ kind }) => kind === answer.to).map(({ what }) => `  ${what}`))];
  const more = lines.length > MOST_LISTED ? [`  and ${lines.length - MOST_LISTED} more`] : [];
  return {
    kind: answer.kind === "ask" && !canAsk ? "deny" : answer.kind,
    reason: [`commitbrief: ${answer.problem}:`, ...lines.slice(0, MOST_LISTED), ...more, answer.advice].join("\n"),
  };
}

export const skipsHooks = (what: string): Concern => ({ kind: "skips-hooks", what });
export const excusesFinding = (what: string): Concern => ({ kind: "excuses-finding", what });
