import type { Config } from "../config/config.ts";
import type { Repository } from "../git/repository.ts";
import { describeCoverage, type StoredFindings } from "../guard/stored-findings.ts";
import type { Judgement } from "../policy/judgement.ts";
import { styleFor, usesColor } from "../report/choose-style.ts";
import { viewOfJudgement } from "../report/judgement.ts";
import { renderTerminal } from "../report/terminal.ts";

/** The findings that stop a commit or a push, and the ways on. */
export async function explainBlock(
  repository: Repository,
  config: Config,
  judgement: Judgement,
  stored: StoredFindings,
  action: "commit" | "push",
): Promise<string> {
  const color = usesColor(repository.env.NO_COLOR ? "never" : config.output.color, process.stderr, repository.env);
  const style = await styleFor(process.stderr, color, repository.root);
  const view = viewOfJudgement(judgement, [`The ${describeCoverage(stored)}.`]);
  const review = action === "commit" ? "commitbrief review" : "commitbrief review BASE..TIP";
  const waysOn = {
    "Fix it": `edit the file and ${action === "commit" ? "stage" : "commit"} it; the finding goes with the old content`,
    "Review again": `${review} --no-cache`,
    "Excuse it": `comment on the line: commitbrief-ignore[${view.findings[0]?.rule_id}]: reason`,
    "Accept it": `${action === "commit" ? "commitbrief guard --cached" : review} --update-baseline`,
    "Skip once": `COMMITBRIEF_SKIP=review git ${action} (secrets are still checked)`,
  };
  return [
    style.colors.bold(`commitbrief: this ${action} is blocked by the findings of a review.`),
    renderTerminal(view, style),
    Object.entries(waysOn)
      .map(([way, how]) => `  ${style.colors.bold(way.padEnd(13))}${how}`)
      .join("\n"),
  ].join("\n\n");
}
