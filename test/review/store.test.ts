// Replays, the index that the hooks read, ignore comments and the baseline.
import fs from "node:fs";
import { expect, test } from "vitest";
import { readFileReview } from "../../src/store/file-reviews.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";
import { BUG, bugAt, PRICED, reviewIn, stagedBug, WITH_BUG } from "./support.ts";

async function stored(repo: Place, file = "app.js") {
  return readFileReview(await repo.open(), file, repo.git("rev-parse", `:${file}`))?.findings;
}

test("an unchanged review is replayed with no call and no key, and says what it saved", async () => {
  const { repo, model } = await stagedBug(bugAt());
  model.configure(repo, {}, PRICED);
  const first = await reviewIn(repo);
  model.configure(repo, {}, { ...PRICED, api_key: undefined });
  const second = await reviewIn(repo);
  expect(second.findings).toEqual(first.findings);
  expect(second.meta).toMatchObject({ cached: true, cost_usd: 0, saved_usd: first.meta.cost_usd });
  expect(model.requests).toHaveLength(1);
});

test("whatever shaped a review is part of its key", async () => {
  const { repo, model } = await stagedBug();
  await reviewIn(repo);
  await reviewIn(repo, { lang: "de" });
  await reviewIn(repo, { model: "other" });
  repo.write({ "COMMITBRIEF.md": "Prices are in cents.\n" });
  await reviewIn(repo);
  repo.stage({ "app.js": `${WITH_BUG}more();\n` });
  await reviewIn(repo);
  expect(model.requests).toHaveLength(5);
});

test("--no-cache replaces the stored review and its findings", async () => {
  const { repo } = await stagedBug(bugAt(), findingsReply());
  await reviewIn(repo);
  expect(await stored(repo)).toHaveLength(1);
  await reviewIn(repo, { cache: "refresh" });
  expect(await stored(repo)).toEqual([]);
  expect(await reviewIn(repo)).toMatchObject({ findings: [], meta: { cached: true } });
});

test("with the cache disabled, nothing is read or written", async () => {
  const { repo, model } = await stagedBug(bugAt());
  model.configure(repo, { cache: { enabled: false } });
  await reviewIn(repo);
  await reviewIn(repo);
  expect(model.requests).toHaveLength(2);
  expect(await stored(repo)).toBeUndefined();
});

test("a replay indexes its files again, also under a blob that the prompt cannot tell apart", async () => {
  const repo = newRepo();
  const change = (top: string) => {
    repo.seed({ "app.js": top + filler(30) });
    repo.stage({ "app.js": `${top}${filler(30)}${BUG}\n` });
  };
  await useModel(repo, bugAt({ line: 32 }));
  change("// one\n");
  await reviewIn(repo);
  change("// two\n");
  expect((await reviewIn(repo)).meta.cached).toBe(true);
  expect(await stored(repo)).toMatchObject([{ line: 32 }]);
});

test("the offline checks alone do not count as a review", async () => {
  const { repo } = await stagedBug();
  await reviewIn(repo, { provider: "none" });
  expect(await stored(repo)).toBeUndefined();
});

test("a store that cannot be written costs a notice, not the result", async () => {
  const { repo } = await stagedBug(bugAt());
  repo.write({ ".git/commitbrief/reviews-v1": "in the way" });
  const notices: string[] = [];
  expect((await reviewIn(repo, { onNotice: (text) => notices.push(text) })).findings).toHaveLength(1);
  expect(notices.filter((text) => text.includes("could not be stored"))).toHaveLength(1);
});

test("an ignore comment counts only in the version under review, and the finding is stored all the same", async () => {
  const { repo } = await stagedBug(bugAt());
  const excused = `${filler(10)}${BUG} // commitbrief-ignore[high]: agreed\n`;
  repo.write({ "app.js": excused });
  expect((await reviewIn(repo)).findings).toHaveLength(1);

  repo.stage({ "app.js": excused });
  expect(await reviewIn(repo)).toMatchObject({ findings: [], meta: { suppressed: 1 } });
  expect(await stored(repo)).toHaveLength(1);
});

test("a baselined finding stays accepted when it moves and is reworded", async () => {
  const { repo } = await stagedBug(bugAt(), bugAt({ title: "Said otherwise", line: 3 }));
  expect((await reviewIn(repo, { baseline: "update" })).meta.baselined).toBe(1);
  repo.stage({ "app.js": `// header\n${WITH_BUG}` });
  expect(await reviewIn(repo)).toMatchObject({ findings: [], meta: { baselined: 1 } });
  expect((await reviewIn(repo, { baseline: "ignore" })).findings).toMatchObject([{ line: 12 }]);
});

test("a damaged baseline is reported before any money is spent", async () => {
  const { repo, model } = await stagedBug();
  repo.write({ ".commitbrief/baseline.json": "{" });
  await expect(reviewIn(repo)).rejects.toThrow("baseline.json");
  expect(model.requests).toHaveLength(0);
});

test("a cached review still reruns, and no verdict is stored", async () => {
  const repo = newRepo();
  repo.stage({ "test_a.py": "import time\n\ndef test_a():\n    time.sleep(2)\n" });
  await useModel(repo);
  let passed = 0;
  const rerun = async (findings) =>
    findings.map((each) => ({ ...each, rerun: { verdict: "flaky", passed: ++passed, failed: 1 } }));
  await reviewIn(repo, { testRunner: async () => ({ rerun }) });
  const again = await reviewIn(repo, { testRunner: async () => ({ rerun }) });
  expect(again).toMatchObject({ findings: [{ rerun: { passed: 2 } }], meta: { cached: true } });
  expect((await stored(repo, "test_a.py"))?.map(({ rule_id, rerun }) => [rule_id, rerun])).toEqual([
    ["test.flaky", undefined],
  ]);
  expect((await reviewIn(repo, { flaky: false })).findings).toEqual([]);
});

test("a replay stores its findings again, and follows the baseline and the ignore file", async () => {
  const { repo, model } = await stagedBug(bugAt());
  const { findings } = await reviewIn(repo);

  fs.rmSync(repo.path(".git/commitbrief/reviews-v1/files"), { recursive: true });
  await reviewIn(repo);
  expect(await stored(repo)).toHaveLength(1);

  repo.write({ ".commitbrief/baseline.json": JSON.stringify({ findings }) });
  expect((await reviewIn(repo)).meta.baselined).toBe(1);

  fs.rmSync(repo.path(".git/commitbrief/reviews-v1/replies"), { recursive: true });
  await reviewIn(repo);
  expect(model.requests).toHaveLength(2);

  repo.write({ ".commitbriefignore": "app.js\n" });
  expect((await reviewIn(repo)).meta.coverage?.files).toBe(0);
});
