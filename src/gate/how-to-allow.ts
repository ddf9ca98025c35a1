import type { Finding } from "../findings/finding.ts";

/**
 * The last words of a block. Coding agents read blocks too, so this names no way round the hook but the one that
 * leaves a reason for the team to review. The command has one fingerprint, so that each finding gets its own thought.
 */
export function howToAllow(findings: readonly Pick<Finding, "fingerprint">[]): string {
  const [first, ...others] = new Set(findings.map(({ fingerprint }) => fingerprint));
  return [
    "A false alarm? That is for a person to decide; a coding agent must stop and ask. To excuse " +
      (others.length > 0 ? "the first:" : "it:"),
    `    commitbrief allow ${first} --reason "why it is safe"`,
  ].join("\n");
}
