// Takes out the findings that the user has already answered: by an ignore comment, or in the baseline.
import { BASELINE } from "../config/locations.ts";
import { updateBaseline } from "../policy/baseline.ts";
import { type Sifted, sift } from "../policy/sift.ts";
import { plural } from "../support/text.ts";
import { reviewedLines } from "./diff/patch.ts";
import { attributed, type Placed } from "./placed.ts";
import type { Prepared } from "./prepare.ts";

export function sieve({ request, baseline }: Prepared, found: readonly Placed[]): Sifted {
  // One by one, since in a commit walk each finding is read against its own commit's version of the file.
  const each = found.map((placed) =>
    sift([attributed(placed)], (_, line) => placed.patch && reviewedLines(placed.patch)[line - 1], baseline),
  );
  const suppressed = each.filter((sifted) => sifted.suppressed > 0).length;
  let findings = each.flatMap((sifted) => sifted.findings);
  if (request.baseline === "update") {
    const added = updateBaseline(request.repository.root, findings);
    request.onNotice?.(`Added ${plural(added, "finding")} to ${BASELINE}.`);
    findings = [];
  }
  return { findings, suppressed, baselined: found.length - suppressed - findings.length };
}
