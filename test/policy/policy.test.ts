import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULE_IDS } from "../../src/findings/rules.ts";
import { SEVERITIES } from "../../src/findings/severity.ts";
import { evaluatePolicy } from "../../src/policy/policy.ts";
import { parsePolicy } from "../../src/policy/schema.ts";
import { aFinding } from "../support/findings.ts";

const policy = (text: string) => parsePolicy("policy.yml", Buffer.from(text));

test.for([
  [{ severity: "critical" }, false],
  [{ severity: "high" }, true],
  [{ severity: "low", rule_id: "sec.hardcoded-secret" }, false],
  [{ severity: "info", rule_id: "sec.hardcoded-secret" }, true],
  [{ severity: "medium", rule_id: "test.flaky" }, true],
] as const)("the default policy on %j passes: %s", ([fields, passed]) => {
  expect(evaluatePolicy([aFinding(fields)]).passed).toBe(passed);
});

test("names each limit that is passed, and leaves allowed rules out of the counts", () => {
  const findings = [
    aFinding({ severity: "high" }),
    aFinding({ severity: "medium" }),
    aFinding({ severity: "low", rule_id: "sec.xss" }),
    aFinding({ severity: "critical", rule_id: "style.naming" }),
  ];
  const limits = "thresholds: { critical: 0, high: 0, medium: 1, low: ~ }\ntotal: 2\n";
  expect(evaluatePolicy(findings, policy(`${limits}rules: { deny: [SEC.*], allow: [style.naming] }`))).toEqual({
    passed: false,
    counts: { critical: 0, high: 1, medium: 1, low: 1, info: 0 },
    total: 3,
    waived: 1,
    violations: [
      { severity: "high", allowed: 0, actual: 1 },
      { severity: "total", allowed: 2, actual: 3 },
      { severity: "denied", rule: "sec.*", allowed: 0, actual: 1 },
    ],
  });
});

test("deny wins over allow, but not on an unverified finding", () => {
  const rules = { deny: ["sec.*"], allow: ["sec.xss"] };
  expect(evaluatePolicy([aFinding({ rule_id: "sec.xss", severity: "info" })], { rules }).passed).toBe(false);
  expect(evaluatePolicy([aFinding({ rule_id: "sec.xss", severity: "info", unverified: true })], { rules }).passed).toBe(
    true,
  );
});

test("one more finding never turns a block into a pass", () => {
  const finding = fc
    .record({ severity: fc.constantFrom(...SEVERITIES), rule_id: fc.constantFrom(...RULE_IDS) })
    .map(aFinding);
  const patterns = fc.subarray(["sec.*", "perf.*", "test.flaky"]);
  const anyPolicy = fc.record({
    thresholds: fc.dictionary(fc.constantFrom(...SEVERITIES), fc.option(fc.nat(2))),
    total: fc.option(fc.nat(5)),
    rules: fc.record({ deny: patterns, allow: patterns }),
  });
  fc.assert(
    fc.property(fc.array(finding), finding, anyPolicy, (findings, extra, rules) => {
      return evaluatePolicy(findings, rules).passed || !evaluatePolicy([...findings, extra], rules).passed;
    }),
    { seed: 1 },
  );
});

describe("a malformed policy is refused", () => {
  test.for([
    ["", /is empty/],
    ["thresholds:\n  critcal: 0", /:2: unknown key "thresholds.critcal"/],
    ["thresholds:\n  high: -1", /:2: thresholds.high must be a whole number/],
    ["thresholds:\n  high: 1.5", /must be a whole number/],
    ["total: many", /:1: total must be/],
    ["version: 2", /newer commitbrief/],
    ["rules:\n  deny: [sec.injecton]", /:2: .*nearest is sec.injection/],
    ["rules:\n  deny: sec.*", /must be a list/],
  ] as const)("%j", ([text, expected]) => {
    expect(() => policy(text)).toThrow(expected);
  });
});
