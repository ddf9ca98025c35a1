// What a hook says when findings of a review stop it: the findings, then the ways on.
import type { Config } from "../config/config.ts";
import { rangeOf } from "../git/pushed-branches.ts";
import { emptyTree } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { type ChangeSet, type CurrentFinding, followChanges } from "../guard/follow-change.ts";
import { describeCoverage, listNonBlocking, type StoredFindings } from "../guard/stored-findings.ts";
import { rememberBlock } from "../policy/last-block.ts";
import { styleFor, usesColor } from "../report/choose-style.ts";
import { viewOfJudgement } from "../report/judgement.ts";
import { renderTerminal } from "../report/terminal.ts";
import { shellWord } from "../support/shell.ts";
import { firstFew, printableLine } from "../support/text.ts";
import { howToAllow } from "./how-to-allow.ts";

export async function explainBlock(
  repository: Repository,
  config: Config,
  sets: readonly ChangeSet[],
  stored: StoredFindings,
): Promise<string> {
  const color = usesColor(repository.env.NO_COLOR ? "never" : config.output.color, process.stderr, repository.env);
  const style = await styleFor(process.stderr, color, repository.root);
  const action = sets[0]?.tip ? "push" : "commit";
  const coverage = describeCoverage(stored);
  const view = viewOfJudgement(stored.judgement, [...(coverage ? [`The ${coverage}.`] : []), ...stored.notices]);
  rememberBlock(repository, view.findings);

  const others = listNonBlocking(stored);
  const blocking = new Set(view.findings);
  const origins = stored.origins.filter(({ finding }) => blocking.has(finding));
  // With the store off, all that is known of a fresh finding is that it is in this push.
  const reviews = origins.length > 0 ? await reviewCommands(repository, origins) : sets.map(reviewCommand);
  return [
    style.colors.bold(`commitbrief: this ${action} is blocked by the findings of a review.`),
    renderTerminal(view, style),
    ...(others.length > 0 ? [["These findings do not block:", ...others].join("\n  ")] : []),
    [
      `Fix it, ${action === "commit" ? "stage" : "commit"} the fix and ${action} again. If the fix lies elsewhere, have the code reviewed again:`,
      ...firstFew(
        reviews.map((command) => `${command} --no-cache`),
        "review",
      ),
    ].join("\n    "),
    howToAllow(view.findings),
  ].join("\n\n");
}

/** The reviews that would show the model these findings' lines as changed, which is what it takes to clear them. */
async function reviewCommands(repository: Repository, origins: readonly CurrentFinding[]): Promise<string[]> {
  const oldVersions = [...new Set(origins.map(({ change }) => change))].flatMap(({ path, oldPath, oldBlob, mode }) =>
    oldBlob ? [{ path: oldPath ?? path, newBlob: oldBlob, mode }] : [],
  );
  const before = await followChanges(repository, [{ changes: oldVersions }]);
  const inherited = new Set(before.filter(({ isStale }) => !isStale).map(({ finding }) => finding.fingerprint));
  const nothing = await emptyTree(repository);
  const commands = origins.map(({ finding, change, set }) => {
    if (!inherited.has(finding.fingerprint) || !change.newBlob) return reviewCommand(set);
    // Its lines are older than this change, so only a review of the whole file shows them.
    const file = printableLine(shellWord(set.tip ? change.path : (change.oldPath ?? change.path)));
    return `commitbrief review ${rangeOf({ base: nothing, tip: set.tip ?? "HEAD" })} --file ${file}`;
  });
  return [...new Set(commands)];
}

function reviewCommand({ base, tip }: ChangeSet): string {
  return base && tip ? `commitbrief review ${rangeOf({ base, tip })}` : "commitbrief review";
}
