import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { defaultConfig } from "../../src/config/config.ts";
import type { Finding } from "../../src/findings/finding.ts";
import { outcomeOf } from "../../src/findings/outcome.ts";
import { buildReport, type ReportMeta } from "../../src/findings/report.ts";
import { anchorOf, placeFindings } from "../../src/forge/anchors.ts";
import { inlineComment, listComment } from "../../src/forge/comments.ts";
import type { Pull } from "../../src/forge/forge.ts";
import { locatePull } from "../../src/forge/github/address.ts";
import {
  readSummaryState,
  readThreadMarker,
  reviewMarker,
  summaryMarker,
  threadMarker,
} from "../../src/forge/markers.ts";
import { notYetReported } from "../../src/forge/post.ts";
import type { PullReview } from "../../src/forge/review-pull.ts";
import { decideStance } from "../../src/forge/stance.ts";
import { costLine, summaryText } from "../../src/forge/summary.ts";
import { commentFault, isLineOfDiff } from "./pull-diff.ts";

const PULL: Pull = {
  ...{ title: "", description: "", author: "contributor", isOpen: true, isDraft: false },
  ...{ head: "aa", base: "bb", baseBranch: "main", changedFiles: 1 },
};
const PATCHES = [{ path: "a.js", status: "modified", diff: "@@ -1 +1,2 @@\n-gone();\n+a();\n+a();" }] as const;

function finding(more: Partial<Finding> = {}): Finding {
  const text = { title: "Wrong", description: "It is wrong.", suggestion: "Mend it." };
  return { severity: "high", file: "a.js", line: 1, rule_id: "general.other", fingerprint: "0f", ...text, ...more };
}

function reviewed(findings: Finding[], meta: Partial<ReportMeta> = {}, more: Partial<PullReview> = {}): PullReview {
  return {
    ...{ pull: PULL, patches: PATCHES, config: defaultConfig(), verdict: "passed" },
    ...{ secrets: [], unlisted: 0, filtered: 0, opaque: 0 },
    outcome: outcomeOf(buildReport(findings, { provider: "openai", model: "m", coverage: { files: 1 }, ...meta })),
    ...more,
  };
}

function inlineText(about: Finding) {
  const [inline] = placeFindings([about], PATCHES, []).inline;
  if (!inline) throw new Error("it has no anchor");
  return inlineComment(inline, "suggestion");
}

test("only a whole review by a model, of the present head, that finds nothing above info approves", () => {
  const stanceOf = (result: PullReview, now: Partial<Pull> = {}, options = {}) =>
    decideStance(result, { ...PULL, ...now }, "me", { approve: true, ...options }).stance;
  expect(stanceOf(reviewed([finding({ severity: "info" })]))).toBe("APPROVE");
  expect(stanceOf(reviewed([finding()]), {}, { requestChangesOn: "high" })).toBe("REQUEST_CHANGES");
  const metas: Partial<ReportMeta>[] = [
    ...[{ degrade_reason: "prose" as const }, { truncated: true }, { provider: "none" }],
    ...[{ coverage: { files: 0 } }, { suppressed: 1 }],
  ];
  const gaps: Partial<PullReview>[] = [
    ...[{ filtered: 1 }, { opaque: 1 }, { secrets: [finding()] }, { fetchFailure: "refused" }],
    ...[
      {
        outcome: outcomeOf({
          ...reviewed([]).outcome.report,
          added_exceptions: [{ by: "comment", file: "a.js", covers: "a line" }],
        }),
      },
      { verdict: "blocked" as const },
    ],
  ];
  const states = [{ isDraft: true }, { isOpen: false }, { head: "cc" }, { author: "me" }];
  const withheld = [
    stanceOf(reviewed([finding({ severity: "critical" })])),
    stanceOf(reviewed([finding({ severity: "low" })]), {}, { requestChangesOn: "medium" }),
    stanceOf(reviewed([]), {}, { approve: false }),
    ...metas.map((meta) => stanceOf(reviewed([], meta))),
    ...gaps.map((more) => stanceOf(reviewed([], {}, more))),
    ...states.map((now) => stanceOf(reviewed([]), now)),
  ];
  expect(withheld).toEqual(withheld.map(() => "COMMENT"));
});

test("text of a model or a repository cannot mention, link, inject HTML, run a command or forge a marker", () => {
  const victim = [finding({ fingerprint: "abc123" })];
  const markers = `${reviewMarker("cc", victim)}\n${threadMarker(victim)}`;
  const text = `/close\n\`\`\`\n${markers}\n/merge\n@octocat <img src=x> ![a](http://example.com) #12`;
  const hostile = { title: text, description: text, suggestion: text, snippet: text, replacement: text };
  const result = reviewed([], { coverage: { files: 1, skipped: [{ file: text, reason: "binary" }] }, model: text });
  const inline = inlineText(finding(hostile));
  const summary = `${summaryText(result, false, [text])}\n\n${costLine(result, 0)}`;
  for (const posted of [
    inline.replace(/^.*\n/, ""),
    listComment(text, [finding({ ...hostile, file: text })]).text,
    summary,
  ]) {
    const html = new MarkdownIt({ html: true }).render(posted);
    expect(html).toContain("octocat");
    expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/@octocat|<img|<a |<!--|#12/);
    expect(posted).not.toMatch(/^\s*\//m);
  }
  expect(readThreadMarker(inline)).toEqual(["0f"]);
});

test.for([
  ["its lines are the anchor's", { line_end: 2 }, "```suggestion\n  b();\n```"],
  ["it holds a fence", { replacement: "```\nb();" }, "````suggestion\n```\nb();\n````"],
  ["it starts with a comment", { replacement: "// b" }, "```suggestion\n// b\n```"],
  ["its lines run past the hunk", { line_end: 3 }, undefined],
  ["the quote is of removed code", { snippet: "- gone();" }, undefined],
  ["it holds masked text", { replacement: 'key = "[REDACTED]";' }, undefined],
  ["it holds a mark that reorders text", { replacement: "b(\u202e);" }, undefined],
] as const)("the suggestion when %s", ([, more, block]) => {
  const text = inlineText(finding({ replacement: "  b();", ...more }));
  expect(/`+suggestion.*/s.exec(text)?.[0]).toBe(block);
  expect(text).not.toContain("REDACTED");
});

test("a second finding on an equal line is new", () => {
  expect(notYetReported([finding(), finding({ line: 2 })], { reported: ["0f"] })).toMatchObject([{ line: 2 }]);
});

test("every comment fits in GitHub's limit, and a list names only the findings that it holds", () => {
  const long = (n: number) => finding({ fingerprint: n.toString(16), description: "<".repeat(n < 3 ? 70_000 : 200) });
  const all = Array.from({ length: 130 }, (_, n) => long(n));
  const list = listComment("Many", all);
  expect(list.text.match(/^### /gm)).toHaveLength(list.findings.length);
  expect(list.findings.length).toBeLessThan(130);

  const noise = fc.sample(fc.string({ minLength: 200, maxLength: 200 }), { seed: 1, numRuns: 400 });
  const result = reviewed(
    noise.map((description) => finding({ description })),
    {},
    { breaches: Array(99).fill("<".repeat(999)) },
  );
  const state = { head: "aa", outcome: "0f", digest: "0f", approved: false, offline: false, resolved: [], spent: 0 };
  const marker = summaryMarker({ ...state, review: { inputs: "0f", report: result.outcome.report } });
  expect(readSummaryState(marker)).toEqual(state);
  const texts = [
    reviewMarker("cc", list.findings) + list.text,
    inlineText(long(0)),
    marker + summaryText(result, false, []),
  ];
  expect(Math.max(...texts.map((text) => text.length))).toBeLessThan(65_536);
});

test("an anchor is always one that both forges take, and a finding on an added line always has one", () => {
  const hunk = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.array(fc.constantFrom(..." +-"), { minLength: 1 }));
  const place = fc.integer({ min: 0, max: 30 });
  const property = fc.property(
    fc.array(hunk, { maxLength: 3 }),
    place,
    place,
    fc.boolean(),
    (hunks, line, more, gone) => {
      let [oldLine, newLine] = [1, 1];
      const added: number[] = [];
      const texts = hunks.map(([gap, signs]) => {
        const [oldStart, newStart] = [oldLine + gap, newLine + gap];
        [oldLine, newLine] = [oldStart, newStart];
        for (const sign of signs) {
          if (sign === "+") added.push(newLine);
          oldLine += Number(sign !== "+");
          newLine += Number(sign !== "-");
        }
        const header = `@@ -${oldStart},${oldLine - oldStart} +${newStart},${newLine - newStart} @@`;
        return [header, ...signs.map((sign) => `${sign}x`)].join("\n");
      });
      const diff = texts.join("\n");
      const about = finding({ line, line_end: line + more, snippet: gone ? "- x" : "x" });
      const anchor = anchorOf(about, { path: "a.js", status: "modified", diff });
      if (!gone && added.includes(line)) expect(anchor?.from).toBe(line);
      if (!anchor) return;
      const { path, side, from, to, first } = anchor;
      const comment = {
        path,
        side: side === "old" ? "LEFT" : "RIGHT",
        line: to,
        ...(from < to && { start_line: from }),
      };
      expect(commentFault([{ filename: "a.js", patch: diff }], comment)).toBeUndefined();
      const old_line = first.kind === "added" ? undefined : first.oldLine;
      expect(isLineOfDiff(diff, { old_line, new_line: first.kind === "removed" ? undefined : first.newLine })).toBe(
        true,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe("a pull request's name", () => {
  const place = { cwd: ".", env: { PATH: "", GH_REPO: "acme/shop" } };

  test.for([
    ["7", undefined, undefined],
    ["#7", "acme/shop", undefined],
    ["acme/shop#7", "ACME/shop", undefined],
    ["7", "https://git.example.com/acme/shop.git", "git.example.com"],
    ["https://www.github.com/acme/shop/pull/7/files?w=1#diff-1", "acme/shop", "github.com"],
  ] as const)("may be %s with the repository %s", async ([id, repo, host]) => {
    const address = await locatePull(place, id, repo);
    expect({ ...address, name: address.name.toLowerCase() }).toEqual({ host, name: "acme/shop", number: 7 });
  });

  test.for([
    ["0", undefined],
    ["feature", undefined],
    ["https://github.com/acme/shop/issues/7", undefined],
    ["acme/shop#7", "acme/other"],
    ["7", "acme/.."],
    ["7", "acme/shop?x=1"],
    ["7", "--hostname/acme/shop"],
  ] as const)("is not %s with the repository %s", async ([id, repo]) => {
    await expect(locatePull(place, id, repo)).rejects.toThrow(/does not name|is not in/);
  });
});
