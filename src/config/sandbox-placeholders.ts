/** What may stand in `review.sandbox_command` as `{{.Name}}`. */
export const SANDBOX_PLACEHOLDERS = ["File", "Line", "Test", "TestPattern", "Suite", "Dir"] as const;

export type SandboxPlaceholder = (typeof SANDBOX_PLACEHOLDERS)[number];

/** Matches anything in double braces, and captures it without the spaces around it. */
export const PLACEHOLDER = /\{\{ ?([^{}]*?) ?\}\}/g;

export function hasUnknownPlaceholder(argument: string): boolean {
  const isKnown = (inside: string): boolean => SANDBOX_PLACEHOLDERS.some((name) => inside === `.${name}`);
  return argument.replace(PLACEHOLDER, (whole, inside: string) => (isKnown(inside) ? "" : whole)).includes("{{");
}
