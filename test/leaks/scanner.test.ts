import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createScanner, leakFinding, scanText } from "../../src/leaks/scanner.ts";
import { WINDOW } from "../../src/leaks/windows.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { alnum, base64, blocked, blocking, random, scan, scanner } from "./support.ts";

const token = fake.github();
const password = ["Walrus", "Gate", 47].join("");

describe("a leak", () => {
  test("has its place, holds no part of the value, and can be cloned", () => {
    const leaks = scan(`é\n\nx = "${token}"\n`);
    expect(leaks).toMatchObject([{ line: 3, start: 9, end: 49, excused: false }]);
    expect(repeatsSecret(JSON.stringify([structuredClone(leaks), leakFinding(leaks[0], "a")]), token)).toBe(false);
  });

  test("has a fingerprint that survives a move and changes with the value", () => {
    const [first, moved, other] = [token, `\n\nt = '${token}'`, fake.github()].map(
      (text) => scanText(text)[0].fingerprint,
    );
    expect(moved).toBe(first);
    expect(other).not.toBe(first);
  });

  test("is reported when it overlaps the range, with its name read from outside", () => {
    const content = Buffer.from(`${token}\n- name: DB_PASSWORD\n  value: ${password}\n${token}\n`);
    const from = content.indexOf("  value");
    expect(scanner.scan(content, "a.yml", { from, to: from + 22 })).toMatchObject([{ line: 3 }]);
  });
});

describe("an ignore comment", () => {
  test.each([
    ["§ // commitbrief-ignore: revoked", true],
    ["# commitbrief-ignore[sec.hardcoded-secret]: revoked\r\n§", true],
    ["§ # gitleaks:allow", true],
    ["§  # pragma: allowlist secret", true],
    ["# pragma: allowlist nextline secret\n§", true],
    ["# gitleaks:allow\n§", false],
    ["§\n# pragma: allowlist secret", false],
    ["# commitbrief-ignore: revoked\n\n§", false],
    ["§ // commitbrief-ignore[style.naming]: short", false],
  ])("in %j excuses: %s", (layout, excused) => {
    const text = layout.replace("§", `t = "${token}"`);
    for (const content of [text, Buffer.from(text, "utf16le")]) expect(scan(content)).toMatchObject([{ excused }]);
    expect(scanText(text)).toHaveLength(excused ? 0 : 1);
  });
});

describe("an encoded secret", () => {
  const codes = (prefix: string) => [...Buffer.from(token)].map((code) => prefix + code.toString(16)).join("");

  test.each([
    ["base64", base64(token)],
    ["base64 in the middle of a text", base64(`{"user": "ci", "t": "${token}"}`)],
    ["base64 twice", base64(base64(token))],
    ["hex", codes("")],
    ["percent escapes", codes("%")],
    ["Unicode escapes", codes("\\u00")],
    ["escaped slashes", `https://hooks.slack.com/services/T0A1B2C3D/B9Z8Y7X6W/${alnum(24)}`.replaceAll("/", "\\/")],
  ])("is found at its line and masked: %s", (_, carrier) => {
    const text = `one\nv = "${carrier}"\n`;
    expect(blocking(text)).toMatchObject([{ line: 2 }]);
    expect(scanner.mask(text, "notes")).toBe('one\nv = "[REDACTED]"\n');
  });

  test.each([
    ["little-endian", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["big-endian", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("is found in UTF-16, %s", (_, encode) => {
    const text = `上\r\npassword = "${password}"\r\n${token}`;
    const facts = (content: string | Buffer) => scan(content).map(({ line, digest }) => [line, digest]);
    expect(facts(encode(text))).toEqual(facts(text));
    expect(facts(text)).toHaveLength(2);
  });
});

describe("mask", () => {
  test("hides doubtful and excused values, and their repeats, and keeps the rest", () => {
    const key = alnum(32);
    const text = `é = "${token}" // gitleaks:allow\r\napiKey = "${key}"\ncheck("${key}")\n`;
    expect(scanner.mask(text, "test/a.js")).toBe(
      'é = "[REDACTED]" // gitleaks:allow\r\napiKey = "[REDACTED]"\ncheck("[REDACTED]")\n',
    );
  });
});

describe("a user's pattern", () => {
  const scanWith = (regex: string, text: string) =>
    createScanner({ patterns: [{ name: "Ours", regex }] }).scan(Buffer.from(text), "test/a");

  test.each([
    ["INT-[0-9]{10}", "x INT-0000000000", 2],
    ["(?i)int-(?P<id>\\d+)\\z", "x INT-12", 2],
    ["\\Aid[[:alpha:]][[:digit:]_]+", "x\nidq1_", 2],
    ["\\Qa.b(\\E\\-(?i:k)", "axb(-k a.b(-K", 7],
    ["\\pL\\p{Greek}\\-\\x{41}", "é éλ-A", 3],
    ["[]x]{3}", "a ]x]", 2],
  ])("%s works", (regex, text, start) => {
    expect(scanWith(regex, text)).toMatchObject([
      { start, end: Buffer.byteLength(text), severity: "high", patterns: ["Ours"] },
    ]);
  });

  test("shares one finding with a built-in pattern", () => {
    expect(scanWith("ghp_\\w+", token)).toMatchObject([{ patterns: ["Ours", "GitHub classic personal token"] }]);
  });

  test("finds nothing in an empty match", () => {
    expect(scanWith("x*", "abc")).toEqual([]);
  });

  test.each(["(a+)+$", `${"a?".repeat(40)}a{40}$`])("%s does not backtrack", (regex) => {
    expect(scanWith(regex, `${"a".repeat(60)}!`)).toEqual([]);
  });

  test("that needs JavaScript's engine, and backtracks without end, is an error that names it", () => {
    expect(() => scanWith("(?=a)(a+)+$", `${"a".repeat(60)}!`)).toThrow(/"Ours" did not finish/);
  });
});

describe("properties", () => {
  const pem = fake.pem();
  const secrets = [
    token,
    `password = "${password}"`,
    pem.trim(),
    base64(pem),
    ["https://ci", `${password}@git.acme.io`].join(":"),
  ];

  test("a secret is found once at any offset across the edge of a window", () => {
    const placings = [
      fc.constantFrom(...secrets),
      fc.double({ min: -0.1, max: 1.1, noNaN: true }),
      fc.constantFrom(" ", "\n", "ab "),
      fc.boolean(),
    ];
    const property = fc.property(...placings, (secret, share, filler, wide) => {
      const head = "".padEnd(WINDOW / (wide ? 2 : 1) - Math.round(share * secret.length), filler);
      const content = Buffer.from(`${head} ${secret} ${filler.repeat(20_000)}`, wide ? "utf16le" : "latin1");
      expect(blocking(content)).toMatchObject([{ digest: scan(secret)[0].digest, line: head.split("\n").length }]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("any mix of clues scans to ordered, separate leaks, and masks to as many lines", () => {
    const pieces = [
      ...secrets,
      ..."\"'\n\0 =:\\%é",
      "password",
      "kind: Secret\n",
      "data:\n  a: ",
      "://",
      "eyJ",
      pem.slice(0, 40),
      alnum(30),
      "%41",
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }), (parts) => {
      const text = parts.join("");
      const edges = scan(text).flatMap(({ start, end }) => [start, end]);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(edges.at(-1) ?? 0).toBeLessThanOrEqual(Buffer.byteLength(text));
      expect(scanner.mask(text, "notes").split("\n")).toHaveLength(text.split("\n").length);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test("in a crowd of clues, a password is still found", () => {
  const password = `${alnum(4)}Walrus${random("3579", 2)}!`;
  const crowd = "password=\n".repeat(500);
  expect(blocked(`${crowd}password = "${password}"\n${crowd}`)).toEqual([password]);
});

test("a row of a picture's pixels is no token", () => {
  const pixels = ["EAA", random("ABCDEFGHIJKLMNOP", 120)].join("");
  expect(blocked(`\0\0@${pixels}[[[`, "a.gif")).toEqual([]);
});
