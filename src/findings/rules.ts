/** The closed set of rule ids, each with what it stands for. */
export const RULES = {
  "sec.injection": "Untrusted input reaches a query, command or interpreter",
  "sec.xss": "Untrusted input reaches a page unescaped",
  "sec.path-traversal": "Untrusted input chooses a file path",
  "sec.ssrf": "Untrusted input chooses where the server connects",
  "sec.hardcoded-secret": "A credential is written in the repository",
  "sec.authz": "An authentication or permission check is missing or wrong",
  "sec.unsafe-deserialization": "Untrusted data is deserialized into live objects",
  "sec.crypto-misuse": "Cryptography or randomness is weak or misused",
  "sec.data-exposure": "Sensitive data reaches a log, a response or a store",
  "correctness.nil-deref": "A value that can be absent is used",
  "correctness.logic-error": "The code does not do what it sets out to",
  "correctness.boundary": "A limit, index or edge case is wrong",
  "correctness.error-handling": "A failure is lost or handled wrongly",
  "correctness.resource-leak": "A resource is not released on some path",
  "correctness.api-misuse": "A library or language feature is used against its contract",
  "concurrency.race": "The result depends on the order of concurrent work",
  "concurrency.deadlock": "Concurrent work can wait forever",
  "perf.algorithmic": "The work grows faster than it needs to",
  "perf.n-plus-one": "One query or request is made for each item",
  "perf.allocation": "Memory is allocated or kept without need",
  "maint.complexity": "The code is harder to follow than it needs to be",
  "maint.duplication": "The same logic is written twice",
  "maint.dead-code": "Code can never run or is never used",
  "api.breaking-change": "Existing callers stop working",
  "test.missing": "Changed behaviour has no test",
  "test.flaky": "A test may pass or fail by chance",
  "arch.boundary-violation": "A dependency crosses a boundary that the project keeps",
  "style.naming": "A name misleads",
  "docs.mismatch": "Documentation disagrees with the code",
  "general.other": "A problem that fits no other rule",
} as const;

export type RuleId = keyof typeof RULES;

export const RULE_IDS = Object.keys(RULES) as RuleId[];

export const SECRET_RULE = "sec.hardcoded-secret" satisfies RuleId;

function isRuleId(text: string): text is RuleId {
  return Object.hasOwn(RULES, text);
}

/** The rule that `text` names in any letter case; an unknown one is `general.other`. */
export function toRuleId(text: string): RuleId {
  const id = text.trim().toLowerCase();
  return isRuleId(id) ? id : "general.other";
}
