// The three ways to say that a secret is known: a comment, an allowance and the baseline.
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { leakFinding, type Scanner } from "../leaks/scanner.ts";
import { readBaseline } from "../policy/baseline.ts";
import { allowanceMatcher } from "./allowances.ts";
import type { Occurrence } from "./scan.ts";

export interface Excused<Item> {
  readonly standing: Item[];
  readonly suppressed: Item[];
  readonly baselined: Item[];
}

export function applyExcuses<Item extends Occurrence>(
  occurrences: readonly Item[],
  root: string,
  config: Config,
  useBaseline = config.review.baseline,
): Excused<Item> {
  const isAllowed = allowanceMatcher(config.guard.secret_allow);
  const baseline = useBaseline ? readBaseline(root) : new Set();
  const sorted: Excused<Item> = { standing: [], suppressed: [], baselined: [] };
  for (const occurrence of occurrences) {
    const finding = leakFinding(occurrence.leak, occurrence.file);
    if (occurrence.leak.excused || isAllowed(finding)) sorted.suppressed.push(occurrence);
    else if (baseline.has(finding.fingerprint)) sorted.baselined.push(occurrence);
    else sorted.standing.push(occurrence);
  }
  return sorted;
}

/** The finding for an occurrence, fit to be shown or stored: a secret in the file's own name is masked. */
export function toFinding({ leak, file, part }: Occurrence, scanner: Scanner): Finding {
  const finding = { ...leakFinding(leak, file), file: scanner.mask(file, "") };
  if (part === "content") return finding;
  return { ...finding, description: `The ${part} holds a credential.` };
}
