// How far a check got. Each outcome has its own shape, so that one that did not finish cannot pass for a clean one.
import { type Report, whyIncomplete } from "./report.ts";

export type Outcome =
  | { readonly kind: "complete"; readonly report: Report }
  /** Part of the scope went unchecked, so the lack of a finding proves nothing. */
  | { readonly kind: "partial"; readonly report: Report; readonly cause: string; readonly hint: string }
  /** The change adds a secret, so nothing was sent. The report lists it. */
  | { readonly kind: "stopped"; readonly report: Report; readonly cause: string; readonly hint: string };

export function outcomeOf(report: Report): Outcome {
  const gap = whyIncomplete(report);
  return gap ? { kind: "partial", report, ...gap } : { kind: "complete", report };
}

export function stoppedAtSecret(report: Report): Outcome {
  return {
    kind: "stopped",
    report,
    cause: "The review stopped, since the added lines hold a secret. Nothing was sent.",
    hint: "Remove the secret, or have the change reviewed with it masked: `commitbrief review --allow-secrets`.",
  };
}
