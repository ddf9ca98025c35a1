// Puts what a scan found through the one excusing step.
import type { Finding } from "../findings/finding.ts";
import { leakFinding, type Scanner } from "../leaks/scanner.ts";
import type { Exceptions, Sorted } from "../policy/exceptions.ts";
import type { Occurrence } from "./scan.ts";

export function excuseOccurrences<Item extends Occurrence>(
  exceptions: Exceptions,
  occurrences: readonly Item[],
  scanner: Scanner,
): Sorted<Item> {
  return exceptions.apply(
    occurrences,
    (occurrence) => ({
      finding: { ...toFinding(occurrence, scanner), commit: occurrence.commit },
      path: occurrence.file,
      leak: occurrence.leak,
    }),
    (text) => scanner.mask(text, ""),
  );
}

/** The finding for an occurrence, fit to be shown or stored: a secret in the file's own name is masked. */
export function toFinding({ leak, file, member, part }: Occurrence, scanner: Scanner): Finding {
  const finding = {
    ...leakFinding(leak, file),
    file: scanner.mask(file, ""),
    ...(member && { member: scanner.mask(member, "") }),
  };
  if (part === "content") return finding;
  return { ...finding, description: `The ${part} holds a credential.` };
}
