import { fingerprint } from "../findings/fingerprint.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import { MASK } from "./mask.ts";

/**
 * Hides each word that is the value behind one of these findings. A password has no shape of its own, so the scanner
 * would not know it in a sentence; its fingerprint does.
 */
export function maskKnownSecrets(text: string, findings: readonly { fingerprint: string; file?: string }[]): string {
  const fingerprints = new Set(findings.map((finding) => finding.fingerprint));
  const files = [...new Set(findings.flatMap(({ file }) => file ?? []))];
  const isKnown = (value: string): boolean =>
    files.some((file) => fingerprints.has(fingerprint(file, SECRET_RULE, fingerprint(value))));
  return text.replace(/\S+/g, (word) => {
    const value = [word, word.replace(/^["'`(]+|["'`).,;:]+$/g, "")].find(isKnown);
    return value ? word.replace(value, MASK) : word;
  });
}
