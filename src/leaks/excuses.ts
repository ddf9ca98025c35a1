import { SECRET_RULE } from "../findings/rules.ts";
import type { Severity } from "../findings/severity.ts";
import { isExcusedByComment } from "../policy/ignore-comments.ts";

/** The comments of gitleaks, betterleaks and detect-secrets, with the reach that they have there. */
const ON_OWN_LINE = /(?:git|better)leaks:allow|pragma: ?(?:allow|white)list[ -]secret/i;
const ON_LINE_ABOVE = /pragma: ?allowlist[ -]nextline[ -]secret/i;

export function isExcused(severity: Severity, { above, own }: { above: string; own: string }): boolean {
  return (
    ON_OWN_LINE.test(own) ||
    ON_LINE_ABOVE.test(above) ||
    isExcusedByComment({ severity, rule_id: SECRET_RULE }, above, own)
  );
}
