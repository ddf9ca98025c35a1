// The three ways to say that a secret is known: a comment, an allowance and the baseline.
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { leakFinding, type Scanner } from "../leaks/scanner.ts";
import { readBaseline } from "../policy/baseline.ts";
import { allowanceMatcher } from "./allowances.ts";
import type { Sighting } from "./scan.ts";

export interface Excused<Item> {
  readonly standing: Item[];
  readonly suppressed: Item[];
  readonly baselined: Item[];
}

export function applyExcuses<Item extends Sighting>(
  sightings: readonly Item[],
  root: string,
  config: Config,
  useBaseline = config.review.baseline,
): Excused<Item> {
  const isAllowed = allowanceMatcher(config.guard.secret_allow);
  const baseline = useBaseline ? readBaseline(root) : new Set();
  const sorted: Excused<Item> = { standing: [], suppressed: [], baselined: [] };
  for (const sighting of sightings) {
    const finding = leakFinding(sighting.leak, sighting.file);
    if (sighting.leak.excused || isAllowed(finding)) sorted.suppressed.push(sighting);
    else if (baseline.has(finding.fingerprint)) sorted.baselined.push(sighting);
    else sorted.standing.push(sighting);
  }
  return sorted;
}

/** The finding for a sighting, fit to be shown or stored: a secret in the file's own name is masked. */
export function toFinding({ leak, file, part }: Sighting, scanner: Scanner): Finding {
  const finding = { ...leakFinding(leak, file), file: scanner.mask(file, "") };
  if (part === "content") return finding;
  return { ...finding, description: `The ${part} holds a credential.` };
}
