import type { Finding } from "../findings/finding.ts";

/**
 * The last words of a block. Coding agents read blocks too, so this names no way round the hook but the one that
 * leaves a reason for the team to review. The command has one fingerprint, so that each finding gets its own thought.
 */
export function howToAllow(findings: readonly Pick<Finding, "fingerprint">[], where = ""): string {
  const [first, ...others] = new Set(findings.map(({ fingerprint }) => fingerprint));
  const which = others.length > 0 ? "the first" : "it";
  return [
    `A false alarm? That is for a person to decide; a coding agent must stop and ask. To excuse ${which}${where}:`,
    `    commitbrief allow ${first} --reason "why it is safe"`,
  ].join("\n");
}
