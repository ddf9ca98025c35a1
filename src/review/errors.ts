import type { Report } from "../findings/report.ts";
import { UserError } from "../support/errors.ts";

/** The review stopped before it sent anything. It is thrown, so that no caller takes it for a finished review. */
export class SecretsInChange extends UserError {
  /** The secrets, and whatever else the offline checks found. */
  readonly report: Report;

  constructor(report: Report) {
    super("The review stopped, since the added lines hold a secret. Nothing was sent.", {
      hint: "Remove the secret, or have the change reviewed with it masked: `commitbrief review --allow-secrets`.",
    });
    this.report = report;
  }
}
