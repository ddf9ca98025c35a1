import { explainFailure, MISSING, Scan } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import { missingObject } from "../git/blobs.ts";
import type { Repository } from "../git/repository.ts";
import { plural } from "../support/text.ts";
import type { CheckResult } from "./checks.ts";
import type { Situation } from "./next-steps.ts";

/** Fills the scan, and says what it covered, such as "6 files". */
type Source = (scan: Scan) => Promise<{ covered: string; situation: Situation }>;

export async function checkSecrets(repository: Repository, config: Config, source: Source): Promise<CheckResult> {
  const scan = new Scan(config.guard.secret_patterns);
  try {
    const { covered, situation } = await source(scan);
    const missing = scan.skipped.find(({ reason }) => reason === MISSING);
    if (missing) throw missingObject(`the content of ${missing.file} (${missing.blob})`);
    const sure = scan.occurrences.filter(({ leak }) => leak.severity !== "info");
    const doubtful = scan.occurrences.length - sure.length;
    // A clean run does not load what it takes to excuse or explain a secret.
    const judged =
      sure.length + scan.skipped.length > 0
        ? await (await import("./judge-secrets.ts")).judgeSecrets(repository, config, scan, sure, situation)
        : undefined;
    if (judged?.blocked) return judged;
    const clauses = [
      scan.skipped.length === 0
        ? `no new secrets in ${covered}`
        : (await import("./not-scanned.ts")).describeSkips(scan),
      judged?.message,
      doubtful > 0 && `${plural(doubtful, "doubtful value")} let through`,
    ];
    return { blocked: false, message: clauses.filter(Boolean).join("; ") };
  } catch (error) {
    throw await explainFailure(repository, scan.scanner, error);
  }
}
