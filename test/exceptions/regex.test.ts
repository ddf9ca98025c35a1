import fc from "fast-check";
import { expect, test } from "vitest";
import { createScanner } from "../../src/leaks/scanner.ts";
import { prefilterOf } from "../../src/support/regex/prefilter.ts";
import { Regex } from "../../src/support/regex/regex.ts";

test.each([
  ["INT-[0-9]{10}", "int-[0-9]{10}"],
  ["acme_[\\w-]{40,}", "acme_[\\w-]{16}"],
  ["acme_[^ ]{40}", "acme_"],
  ["acme_[\\d-a-z]", "acme_"],
  ["id\\.\\d*", "id\\."],
  ["id\\d{2}(?i)*", "id"],
  ["(?i)\\.(?:p12|pfx)$", "p12|pfx"],
  ["colou?r_\\d+", "colo"],
  ["a(?i)*bc", "bc"],
  ["\\x41BC|\\d", "bc|"],
  ["(?<!sample_)key\\w", "key\\w"],
  ["(?:token)?[A-Z]{20}", ""],
])("a match of %s holds a match of %j", (source, prefilter) => {
  expect(prefilterOf(source)).toBe(prefilter);
});

test("the prefilter never rules out a text that matches", () => {
  const atoms = [..."abAB.-|()*+?^$]{", "(?:", "(?i)", "(?i:", "(?P<n>", "(?=", "(?<!", "{2}", "{0,1}", "{,1}"];
  const escapes = [
    "\\.",
    "\\b",
    "\\x61",
    "\\u0061",
    "\\141",
    "\\Qa|\\E",
    "\\Q\\E",
    "\\pL",
    "[a|]",
    "[])]",
    "[[:^digit:]]",
  ];
  const source = fc.array(fc.constantFrom(...atoms, ...escapes, "ab", "ba", "a[ab]", "b\\w", "a[B-]"), {
    minLength: 1,
    maxLength: 6,
  });
  const texts = fc.array(fc.string({ unit: fc.constantFrom(..."abAB.-|"), maxLength: 6 }), { minLength: 8 });
  const property = fc.property(source, texts, (parts, samples) => {
    const regex = new Regex(parts.join(""), "lines");
    try {
      regex.engine;
    } catch {
      fc.pre(false);
    }
    for (const text of samples.filter((each) => regex.engine.matchAll(Buffer.from(each)).length > 0)) {
      expect(regex.prefilter.test(text)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

const secretsIn = (text: string | Buffer, pattern: object, path = "a.txt") => {
  const bytes = Buffer.from(text);
  const leaks = createScanner({ patterns: [{ name: "Ours", ...pattern }] }).scan(bytes, path);
  return leaks.map(({ start, end }) => bytes.toString("utf8", start, end).trim());
};

test.each([
  ["a group does not narrow the secret, so fingerprints stay", { regex: "id=(\\d+)" }, "id=12", ["id=12"]],
  ["$ ends a line with CRLF", { regex: "^id=\\d+$" }, "a\r\nid=12\r\nb", ["id=12"]],
  ["lookbehind", { regex: "(?i)(?<=ID=)\\d+" }, "é id=12 x=34", ["12"]],
  ["a backreference", { regex: "(['\"])k\\d\\1" }, "'k1\" 'k2'", ["'k2'"]],
  ["\\u", { regex: "\\u00e9(\\d+)", secret_group: 1 }, "ü é12", ["12"]],
  ["a flag holds from where it stands", { regex: "id(?i)-x\\d" }, "ID-X1 id-X2", ["id-X2"]],
  ["secret_group and entropy", { regex: "id=(\\w+)", secret_group: 1, entropy: 2 }, "id=abcd id=abcde", ["abcde"]],
  ["a keyword that is missing", { regex: "\\d{4}", keywords: ["PIN"] }, "year 2024", []],
  ["a keyword in another case", { regex: "\\d{4}", keywords: ["PIN"] }, "pin\n2024", ["2024"]],
  ["another path", { regex: "\\d{4}", path: "\\.env$" }, "2024", []],
  ["bytes that are not UTF-8", { regex: "id=\\d+" }, Buffer.from("\xf0id=12", "latin1"), ["id=12"]],
])("guard.secret_patterns: %s", (_, pattern, text, secrets) => {
  expect(secretsIn(text, pattern)).toEqual(secrets);
});
