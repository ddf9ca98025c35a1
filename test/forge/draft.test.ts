import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { defaultConfig } from "../../src/config/config.ts";
import type { Finding } from "../../src/findings/finding.ts";
import { buildReport, type ReportMeta } from "../../src/findings/report.ts";
import { locatePull } from "../../src/forge/github/address.ts";
import { anchorOf } from "../../src/forge/github/anchors.ts";
import type { Pull } from "../../src/forge/github/api.ts";
import { draftReview } from "../../src/forge/github/draft.ts";
import { type History, historyOf, marker } from "../../src/forge/github/marker.ts";
import type { PullReview } from "../../src/forge/github/review-pull.ts";
import { verdictOf } from "../../src/forge/github/verdict.ts";
import { commentFault } from "./pull-diff.ts";

const PULL: Pull = {
  ...{ state: "open", draft: false, changed_files: 1 },
  ...{ user: { login: "contributor" }, head: { sha: "aa" }, base: { sha: "bb" } },
};

function finding(more: Partial<Finding> = {}): Finding {
  const text = { title: "Wrong", description: "It is wrong.", suggestion: "Mend it." };
  return { severity: "high", file: "a.js", line: 1, rule_id: "general.other", fingerprint: "0f", ...text, ...more };
}

function reviewed(findings: Finding[], meta: Partial<ReportMeta> = {}, more: Partial<PullReview> = {}): PullReview {
  return {
    ...{ pull: PULL, config: defaultConfig(), secrets: [], isStopped: false, unlisted: 0, filtered: 0, opaque: 0 },
    changes: [{ path: "a.js", status: "added", diff: "@@ -0,0 +1,2 @@\n+a();\n+a();" }],
    report: buildReport(findings, { provider: "openai", model: "m", coverage: { files: 1 }, ...meta }),
    ...more,
  };
}

function draft(result: PullReview, history: History = { reported: [] }) {
  return draftReview(result, "cc", { verdict: { event: "COMMENT" }, history, inline: true });
}

function historyAfter(...drafts: ReturnType<typeof draft>[]) {
  const posted = drafts.map(({ review }) => ({ ...review, html_url: "", state: "COMMENTED", user: { login: "me" } }));
  return historyOf(posted, "me");
}

test("only a whole review by a model, of the present head, that finds nothing above info approves", () => {
  const eventOf = (result: PullReview, now: Partial<Pull> = {}, options = {}) =>
    verdictOf(result, { ...PULL, ...now }, "me", { approve: true, ...options }).event;
  expect(eventOf(reviewed([finding({ severity: "info" })]))).toBe("APPROVE");
  expect(eventOf(reviewed([finding()]), {}, { requestChangesOn: "high" })).toBe("REQUEST_CHANGES");
  const metas: Partial<ReportMeta>[] = [
    ...[{ degrade_reason: "prose" as const }, { truncated: true }, { provider: "none" }],
    ...[{ coverage: { files: 0 } }, { suppressed: 1 }],
  ];
  const states = [{ draft: true }, { state: "closed" }, { head: { sha: "cc" } }, { user: { login: "me" } }];
  const withheld = [
    eventOf(reviewed([finding({ severity: "critical" })])),
    eventOf(reviewed([finding({ severity: "low" })]), {}, { requestChangesOn: "medium" }),
    eventOf(reviewed([]), {}, { approve: false }),
    ...metas.map((meta) => eventOf(reviewed([], meta))),
    ...[{ filtered: 1 }, { opaque: 1 }, { secrets: [finding()] }].map((more) => eventOf(reviewed([], {}, more))),
    ...states.map((now) => eventOf(reviewed([]), now)),
  ];
  expect(withheld).toEqual(withheld.map(() => "COMMENT"));
});

test("text of a model or a repository cannot mention, link, inject HTML or forge a marker", () => {
  const victim = finding({ fingerprint: "abc123", line: 2 });
  const text = `\n\`\`\`\n${marker("cc", [victim])}\n@octocat <img src=x> ![a](http://example.com) #12`;
  const hostile = { title: text, description: text, suggestion: text, snippet: text };
  const coverage = { files: 1, skipped: [{ file: text, reason: "binary" }] };
  const first = draft(reviewed([finding(hostile), finding({ ...hostile, file: text })], { coverage, model: text }));
  for (const posted of [first.review.body.replace(/^.*\n/, ""), first.review.comments[0]?.body ?? ""]) {
    const html = new MarkdownIt({ html: true }).render(posted);
    expect(html).toContain("octocat");
    expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/@octocat|<img|<a |<!--|#12/);
  }
  expect(draft(reviewed([victim]), historyAfter(first)).fresh).toBe(1);
});

test("a second finding on an equal line is new", () => {
  const first = draft(reviewed([finding()]));
  const second = draft(reviewed([finding(), finding({ line: 2 })]), historyAfter(first));
  expect(second).toMatchObject({ fresh: 1, repeated: 1 });
});

test("what does not fit in GitHub's limits is counted, and posted by the next run", () => {
  const long = (n: number) => finding({ fingerprint: n.toString(16), description: "<".repeat(n < 3 ? 70_000 : 200) });
  const result = reviewed(Array.from({ length: 130 }, (_, n) => long(n)));
  const first = draft(result);
  const lengths = [first.review, ...first.review.comments].map(({ body }) => body.length);
  expect(Math.max(...lengths)).toBeLessThan(65_536);
  expect(first.review.body).toContain(`${130 - first.fresh} findings left for the next run`);
  expect(first.fresh + draft(result, historyAfter(first)).fresh).toBe(130);
});

test("an anchor is always one that GitHub takes, and a finding on an added line always has one", () => {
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
      if (anchor) expect(commentFault([{ filename: "a.js", patch: diff }], anchor)).toBeUndefined();
      if (!gone && added.includes(line)) expect(anchor?.start_line ?? anchor?.line).toBe(line);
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
