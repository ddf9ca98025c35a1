// Asks on the terminal for what `commitbrief allow` was not given.
import { isCancel, multiselect, text } from "@clack/prompts";
import type { BlockingFinding } from "../policy/last-block.ts";
import { printableLine } from "../support/text.ts";

interface Choice {
  readonly fingerprints: readonly string[];
  readonly reason?: string;
}

/** Undefined when the person cancels. Nothing is chosen in advance, so that each finding takes a decision. */
export async function completeChoice(
  lastBlock: readonly BlockingFinding[],
  given: readonly string[],
  givenReason: string | undefined,
): Promise<Choice | undefined> {
  if (given.length + lastBlock.length === 0) return { fingerprints: [] };
  const output = process.stderr;
  const options = [...new Map(lastBlock.map((finding) => [finding.fingerprint, finding])).values()].map(
    ({ fingerprint, file, line, title }) => ({ value: fingerprint, label: printableLine(`${file}:${line}  ${title}`) }),
  );
  const fingerprints =
    given.length > 0
      ? given
      : await multiselect({ message: "Which are false alarms? Space marks one.", options, output });
  if (isCancel(fingerprints)) return undefined;
  const validate = (answer = ""): string | undefined =>
    answer.trim() ? undefined : "Give a reason for the next reader.";
  const reason = givenReason ?? (await text({ message: "Why is it safe?", validate, output }));
  return isCancel(reason) ? undefined : { fingerprints, reason };
}
