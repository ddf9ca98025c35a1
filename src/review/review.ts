// The one way to a review. The command line, the push hook, MCP, the forges and the eval harness all call this.
import { BASELINE } from "../config/locations.ts";
import type { Finding } from "../findings/finding.ts";
import { type Outcome, outcomeOf, stoppedAtSecret } from "../findings/outcome.ts";
import type { ContextSent } from "../findings/report.ts";
import { updateBaseline } from "../policy/baseline.ts";
import type { Exceptions, Sorted } from "../policy/exceptions.ts";
import { plural } from "../support/text.ts";
import { reviewedLines } from "./diff/patch.ts";
import type { Change } from "./diff/read-change.ts";
import { checkExternalReply } from "./external.ts";
import { findFlakyTests, testFilesOf } from "./flaky-tests.ts";
import { type LocatedFinding, withCommit, withoutRepeats } from "./located-finding.ts";
import { checkCost } from "./model/cost.ts";
import { withLookups } from "./model/explore.ts";
import { expectedCalls, type PartReview, reviewParts } from "./model/review-parts.ts";
import { hasModel, type Inputs, isOffline, planCalls, readInputs, withoutFiles } from "./prepare.ts";
import type { ReviewRequest } from "./request.ts";
import { EXTERNAL, NO_MODEL, type ReviewedBy, reviewReport, SECRET_SCAN } from "./review-report.ts";
import { type Run, withRun } from "./run.ts";
import { storeFindings } from "./storing/store-findings.ts";

/** Throws only when the review cannot run. */
export function review(request: ReviewRequest): Promise<Outcome> {
  const startedAt = Date.now();
  return withRun(request, async (run) => {
    const testRunner = await request.testRunner?.(run.repository, run.config);
    const inputs = await readInputs(run);
    const { secrets, stopsAtSecret, addedExceptions } = inputs;
    const secretFindings = stopsAtSecret ? secrets.standing.map(({ finding }) => finding) : [];
    const facts = { lang: inputs.instructions.lang, startedAt, excused: secrets.excused, addedExceptions };
    if (stopsAtSecret && !isOffline(run)) {
      return stoppedAtSecret(
        reviewReport(secretFindings, { ...facts, by: SECRET_SCAN, change: inputs.change, parts: [] }),
      );
    }
    if (!stopsAtSecret && secrets.standing.length > 0) {
      run.onNotice(`Going on with ${plural(secrets.standing.length, "secret")} in the added lines masked.`);
    }

    const testFiles = (request.flaky ?? run.config.review.flaky) ? testFilesOf(inputs.change.patches) : [];
    const flaky = await findFlakyTests(testFiles, run.onNotice);
    const reviewed = await askReviewer(run, inputs);
    // The static findings come first, so that they win over the model's word for the same thing.
    const found = withoutRepeats([...flaky, ...reviewed.parts.flatMap(({ findings }) => findings)]);
    if (reviewed.by !== NO_MODEL) await storeFindings(run, { ...reviewed, findings: found });

    const { standing, excused } = excuse(run, inputs.exceptions, found);
    const findings = testRunner && !stopsAtSecret ? await testRunner.rerun(standing, testFiles) : standing;
    const report = reviewReport([...secretFindings, ...findings], {
      ...facts,
      ...reviewed,
      excused: [...facts.excused, ...excused],
    });
    return stopsAtSecret ? stoppedAtSecret(report) : outcomeOf(report);
  });
}

interface Reviewed {
  readonly by: ReviewedBy;
  readonly parts: readonly PartReview[];
  readonly context?: ContextSent;
  /** The change, less what turned out not to be reviewed. */
  readonly change: Change;
}

async function askReviewer(run: Run, inputs: Inputs): Promise<Reviewed> {
  const { reply } = run.request;
  if (reply !== undefined) {
    const { parts, change, context } = await planCalls(run, inputs, { mayAssume: true });
    const answered = [await checkExternalReply(reply, parts, run.masker.mask)];
    return { by: EXTERNAL, parts: answered, context: withLookups(context, parts, answered), change };
  }
  const isEmpty = inputs.change.patches.length === 0;
  if (isOffline(run) || (isEmpty && !hasModel(run))) return { by: NO_MODEL, parts: [], change: inputs.change };

  const { reviewer, parts, change, context } = await planCalls(run, inputs);
  const { reviews, verifications } = await expectedCalls(reviewer, parts);
  await checkCost(run, reviewer.choice, [...reviews, ...verifications]);
  const answered = await reviewParts(reviewer, parts);
  // A file that was split counts as reviewed only when every part of it was.
  const lost = answered.flatMap(({ degraded, patches }) => (degraded ? patches : []));
  return {
    by: reviewer.choice,
    parts: answered,
    context: withLookups(context, parts, answered),
    change: withoutFiles(change, lost, "no usable reply"),
  };
}

/** Each finding is read against its own version of the file, since a commit walk has several. */
function excuse(run: Run, exceptions: Exceptions, found: readonly LocatedFinding[]): Omit<Sorted<Finding>, "notices"> {
  const subjects = found.map((each) => ({ finding: withCommit(each), lines: each.patch && reviewedLines(each.patch) }));
  const { standing, excused, notices } = exceptions.apply(subjects, (subject) => subject, run.masker.mask);
  notices.forEach(run.onNotice);
  const findings = standing.map(({ finding }) => finding);
  if (run.request.baseline !== "update") return { standing: findings, excused };
  run.onNotice(`Added ${plural(updateBaseline(run.repository.root, findings), "finding")} to ${BASELINE}.`);
  return {
    standing: [],
    excused: [...excused, ...findings.map((finding) => ({ ...finding, by: "baseline" as const }))],
  };
}
