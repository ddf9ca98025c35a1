// The one way to a review. The command line, the push hook, MCP, pull requests and the eval harness all call this.
import type { Report } from "../findings/report.ts";
import { withinDeadline } from "./deadline.ts";
import { listChanges } from "./diff/scope.ts";
import { inputsOf, keepLatest, replayLatest } from "./latest.ts";
import type { ReviewRequest } from "./request.ts";

/** Throws `SecretsInChange` when added lines hold a secret, and a `UserError` when the review cannot run. */
export async function review(given: ReviewRequest): Promise<Report> {
  const startedAt = Date.now();
  const report = await withinDeadline(given, async (request, config) => {
    request.onProgress?.("Reading the change");
    const [listing, runner] = await Promise.all([
      listChanges(request),
      request.testRunner?.(request.repository, config),
    ]);
    // Tests are rerun every time, which takes their files.
    const inputs = runner ? undefined : inputsOf(request, config, listing);
    const replayed = inputs && replayLatest(request, config, inputs);
    if (replayed) return replayed;

    const { runPipeline } = await import("./pipeline.ts");
    const { report, trace } = await runPipeline(request, config, listing, runner);
    if (inputs && trace) keepLatest(request, inputs, report, trace);
    return report;
  });
  return { ...report, meta: { ...report.meta, latency_ms: Date.now() - startedAt } };
}
