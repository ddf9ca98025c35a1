import type { RuleId } from "./rules.ts";

export const FINGERPRINT = /^[\da-f]{16}$/;

/** A short, stable id for the given parts. */
export function fingerprint(...parts: readonly string[]): string {
  // Loaded here, since a clean commit has no use for it and would pay for it.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 16);
}

/** Identifies a finding by the code on its line, so that neither a moved line nor new wording changes it. */
export function codeFingerprint(file: string, rule: RuleId, codeOnLine: string): string {
  return fingerprint(file, rule, codeOnLine.replace(/\s+/g, ""));
}
