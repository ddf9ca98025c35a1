import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import type { Finding } from "../../src/findings/finding.ts";
import { buildReport, type ReportMeta } from "../../src/findings/report.ts";
import { usesColor } from "../../src/report/choose-style.ts";
import { renderCodeQuality } from "../../src/report/code-quality.ts";
import { renderJson } from "../../src/report/json.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderSarif } from "../../src/report/sarif.ts";
import { plainStyle } from "../../src/report/style.ts";
import { renderTerminal } from "../../src/report/terminal.ts";
import { terminalStyle } from "../../src/report/terminal-style.ts";
import { viewOf } from "../../src/report/view.ts";
import { aFinding } from "../support/findings.ts";

const report = (findings: Finding[], meta: Partial<ReportMeta> = {}, content = "") =>
  buildReport(findings, { provider: "openai", model: "small", coverage: { files: 2 }, ...meta }, content);
const plain = (...args: Parameters<typeof viewOf>) => renderTerminal(viewOf(...args), plainStyle());

const hostileText = fc
  .array(
    fc.constantFrom(
      ...[
        "\x1b[2J",
        "\x9b",
        "\r",
        "\u202e",
        "\n",
        "\n\n",
        " ",
        "word",
        "漢字",
        "`",
        "```",
        "\\",
        "<img src=x>",
        "<!--",
        "&#64;",
      ],
      ...[
        "@someone",
        "[a](http://example.com)",
        "![a](b)",
        "http://example.com",
        "# ",
        "- ",
        "1. ",
        "**",
        "|",
        "#12",
        "!12",
        "/merge",
        "---",
      ],
    ),
    { maxLength: 8 },
  )
  .map((pieces) => pieces.join(""));
const hostileReport = fc
  .tuple(hostileText, hostileText, hostileText, hostileText, hostileText)
  .map(([file, title, description, snippet, other]) =>
    report(
      [
        aFinding({
          file,
          title,
          description,
          snippet,
          suggestion: other,
          replacement: other,
          related: [{ file, line: 1 }],
          author: other,
          language: other,
        }),
      ],
      { model: other, coverage: { files: 1, skipped: [{ file, reason: "binary" }] } },
      other,
    ),
  );

describe("terminal", () => {
  test("shows related places, and a replacement as a diff", () => {
    const related = [{ file: "cart.js", line: 7 }];
    const finding = aFinding({ snippet: "  if (a)\n    b();", line_end: 4, replacement: "  a?.();", related });
    expect(plain(report([finding]), {})).toContain(
      "  See: cart.js:7\n  Fix: Loop to the end.\n       - if (a)\n       -   b();\n       + a?.();\n",
    );
  });

  test("shows the code, the place, the fix and every decision", () => {
    const finding = aFinding({ snippet: "    for (;;) {\n      sum();", line: 9 });
    expect(plain(report([finding], { suppressed: 1, baselined: 2, cost_usd: 0.0123, latency_ms: 1500 }), {})).toBe(
      [
        "HIGH The total is wrong",
        "  app.js:9",
        "   9 │ for (;;) {",
        "  10 │   sum();",
        "  The last item is never added.",
        "  Fix: Loop to the end.",
        "  correctness.logic-error · 0123456789abcdef",
        "",
        "✖ 1 finding in 2 files: 1 high.",
        "  1 finding suppressed by a comment or an allowance.",
        "  2 findings in the baseline.",
        "  openai/small · $0.0123 · 1.5 s",
      ].join("\n"),
    );
  });

  test("a degraded review never reads as clean, and an unknown price never as free", () => {
    const text = plain(report([], { degrade_reason: "prose", retry_count: 1, cost_unknown: true }, "Fine."), {
      verbose: true,
    });
    expect(text).toMatch(/^Fine.\n\n! Not reviewed.*cost unknown.*1 retry · degraded: prose$/s);
    expect(text).not.toMatch(/No findings|\$0/);
  });

  test("an audit counts doubtful values, and shows them with --verbose", () => {
    const audit = report([aFinding({ severity: "info" })], { provider: "builtin" });
    expect(plain(audit, {})).toBe("✔ No secrets in 2 files.\n  1 doubtful value not shown; see --verbose.");
    expect(plain(audit, { verbose: true })).toContain("app.js:3");
  });

  test.for([60, 200])("fits %i columns", (columns) => {
    const long = "長い long words ".repeat(40);
    const view = viewOf(report([aFinding({ title: long, description: long, suggestion: long, snippet: long })]), {
      verbose: true,
    });
    const lines = renderTerminal(view, terminalStyle({ color: true, columns, root: "/project" })).split("\n");
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns);
  });

  test("NO_COLOR and a pipe turn colour off, unless it is asked for", () => {
    const choices = [
      usesColor("auto", { isTTY: true }, {}),
      usesColor("auto", { isTTY: true }, { NO_COLOR: "1" }),
      usesColor("auto", {}, {}),
      usesColor("always", {}, { NO_COLOR: "1" }),
    ];
    expect(choices).toEqual([true, false, false, true]);
  });
});

describe("outside text stays text", () => {
  test("in every format, no control character gets through", () => {
    fc.assert(
      fc.property(hostileReport, (hostile) => {
        const view = viewOf(hostile, {});
        const all = [
          plain(hostile, {}),
          renderTerminal(view, plainStyle(), true),
          renderMarkdown(view),
          renderJson(hostile),
          renderSarif(hostile),
        ];
        expect(all.join("").replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
        expect(JSON.parse(renderJson(hostile))).toEqual(hostile);
      }),
      { seed: 1 },
    );
  });

  test("in Markdown it makes no element, link or mention of its own", () => {
    const markdown = new MarkdownIt({ html: true });
    fc.assert(
      fc.property(hostileReport, (hostile) => {
        const html = markdown.render(renderMarkdown(viewOf(hostile, {})));
        const tags = [...html.matchAll(/<([^/][^ >]*)/g)].map(([, tag]) => tag);
        expect(tags.filter((tag) => !["p", "strong", "code", "pre", "li"].includes(String(tag)))).toEqual([
          "h2",
          "h3",
          "ul",
        ]);
        expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/@\w|[#!]\d|:\/\//);
        expect(renderMarkdown(viewOf(hostile, {}))).not.toMatch(/^\s*\/merge(\s|$)/m);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("SARIF", () => {
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  // Only its two headers tie the published schema to draft 4.
  const validate = ajv.compile(
    Object.fromEntries(Object.entries(sarifSchema).filter(([key]) => !["$schema", "id"].includes(key))),
  );
  const findings = [
    aFinding({
      file: "my notes/設定#1.txt",
      rule_id: "sec.hardcoded-secret",
      severity: "critical",
      commit: "abc",
      fingerprint: "aa",
    }),
    aFinding({ line: 0, severity: "low", fingerprint: "bb" }),
    aFinding({ line_end: 4, snippet: "one\nthree", related: [{ file: "b.js", line: 2 }] }),
  ];

  test.for([[report([])], [report(findings)], [report([], { degrade_reason: "empty" })]] as const)(
    "case %# is valid 2.1.0",
    ([input]) => {
      validate(JSON.parse(renderSarif(input)));
      expect(validate.errors).toBeNull();
    },
  );

  test("has what GitHub asks for", () => {
    const [run] = JSON.parse(renderSarif(report(findings))).runs;
    const text = { text: expect.stringMatching(/\w/) };
    expect(run.tool.driver.rules[0]).toMatchObject({
      id: "sec.hardcoded-secret",
      shortDescription: text,
      fullDescription: text,
      help: text,
      properties: { "security-severity": "9.5" },
    });
    expect(run.results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
      "my%20notes/%E8%A8%AD%E5%AE%9A%231.txt",
    );
    expect(run.results[1]).toMatchObject({
      level: "error",
      ruleIndex: 1,
      partialFingerprints: { primaryLocationLineHash: "0123456789abcdef:1" },
      locations: [{ physicalLocation: { region: { startLine: 3, startColumn: 1, endLine: 4, endColumn: 6 } } }],
    });
  });

  test("tells equal lines apart, and leaves the line hash to the upload action", () => {
    const twins = report([aFinding({ line: 9, severity: "critical" }), aFinding()]);
    const [run] = JSON.parse(renderSarif(twins, { GITHUB_ACTIONS: "true" })).runs;
    expect(run.results.map((result: { partialFingerprints: object }) => result.partialFingerprints)).toEqual([
      { "commitbrief/v1": "0123456789abcdef:2" },
      { "commitbrief/v1": "0123456789abcdef:1" },
    ]);
  });

  test("a low secret does not take the security severity of a critical one", () => {
    const secrets = (["critical", "low"] as const).map((severity) =>
      aFinding({ rule_id: "sec.hardcoded-secret", severity }),
    );
    const [run] = JSON.parse(renderSarif(report(secrets))).runs;
    expect(run.tool.driver.rules[0].properties).toEqual({ tags: ["security"] });
    expect(run.results).toMatchObject([{ level: "error" }, { level: "note" }]);
  });

  test("warns past the number of results that GitHub stores", () => {
    const sarifOf = (length: number) => renderSarif(report(Array.from({ length }, () => aFinding())));
    expect([5000, 5001].map((count) => sarifOf(count).includes("GitHub stores only"))).toEqual([false, true]);
  });

  test("a degraded review is not a successful run", () => {
    const [run] = JSON.parse(renderSarif(report([], { degrade_reason: "empty" }))).runs;
    expect(run.invocations[0].executionSuccessful).toBe(false);
  });
});

test("Code Quality has an entry of its own for each finding, on a line that exists", () => {
  const entry = { description: "The total is wrong", check_name: "correctness.logic-error" };
  const at = (begin: number) => ({ path: "app.js", lines: { begin } });
  expect(JSON.parse(renderCodeQuality(report([aFinding(), aFinding({ line: 0, severity: "low" })])))).toEqual([
    { ...entry, fingerprint: "0123456789abcdef:2", severity: "critical", location: at(3) },
    { ...entry, fingerprint: "0123456789abcdef:1", severity: "minor", location: at(1) },
  ]);
});
