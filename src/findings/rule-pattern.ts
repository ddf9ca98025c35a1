/** Whether `pattern` names `rule`: by its id, by its category as in `sec.*`, or by `*`. */
export function matchesRule(pattern: string, rule: string): boolean {
  return pattern.endsWith("*") ? rule.startsWith(pattern.slice(0, -1)) : pattern === rule;
}
