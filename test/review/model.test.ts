// The recovery ladder, splitting, --verify, the cost check and the deadline, against a scripted model.
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { readFileReview } from "../../src/store/file-reviews.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";
import { BUG, bugAt, PRICED, reviewIn, stagedBug } from "./support.ts";

const CUT = { text: bugAt().slice(0, 70), stop: "truncated" };

test.for([
  ["prose", "All good, I think.", "JSON only"],
  ["an empty reply", " ", "was empty"],
  ["the wrong shape", '{"issues":[]}', '"findings" array'],
  ["a cut reply", CUT, CUT.text],
  ["whole JSON that the provider calls cut", { text: findingsReply(), stop: "truncated" }, "cut off"],
] as const)("%s is repaired with a prompt made for it", async ([, bad, asked]) => {
  const { repo, model } = await stagedBug(bad, bugAt());
  const { findings, meta } = await reviewIn(repo);
  expect(findings).toHaveLength(1);
  expect(meta).toMatchObject({ retry_count: 1 });
  expect(meta.degrade_reason).toBeUndefined();

  const [first, second] = model.requests;
  expect(second.user.slice(first.user.length)).toContain(asked);
  expect(second.maxOutputTokens).toBe(first.maxOutputTokens * (typeof bad === "string" ? 1 : 2));
});

test.for([
  ["prose", ["Fine.", "Still fine."], "Still fine.", 2],
  ["prose", ["Fine.", ""], "Fine.", 2],
  ["empty", [""], "", 2],
  ["schema", ["[]"], "[]", 2],
  ["malformed-json", [CUT], CUT.text, 2],
  ["refused", [{ text: "No.", stop: "refused" }], expect.any(String), 1],
  ["retry-error", ["Fine.", { status: 400 }], "Fine.", 2],
] as const)("degrades to %s, and is neither stored nor replayed (%#)", async ([reason, script, content, calls]) => {
  const { repo, model } = await stagedBug(...script);
  expect(await reviewIn(repo)).toMatchObject({ content, findings: [], meta: { degrade_reason: reason } });
  expect(model.requests).toHaveLength(calls);
  expect(readFileReview(await repo.open(), "app.js", repo.git("rev-parse", ":app.js"))).toBeUndefined();

  model.reply(bugAt());
  expect((await reviewIn(repo)).findings).toHaveLength(1);
});

test("usage and cost include the repair", async () => {
  const tokens = { input: 1000, output: 100, cached: 0, thinking: 0 };
  const { repo, model } = await stagedBug({ text: "Hm.", tokens }, { text: bugAt(), tokens });
  model.configure(repo, {}, PRICED);
  expect((await reviewIn(repo)).meta).toMatchObject({
    usage: { input_tokens: 2000, output_tokens: 200 },
    cost_usd: 0.003,
  });
});

/** Eight files that take a part each, and a model that accuses the first line of whichever it is shown. */
async function largeChange(contextWindow = 5000) {
  const repo = newRepo();
  const names = [..."abcdefgh"];
  repo.stage(Object.fromEntries(names.map((name) => [`${name}.js`, filler(130, name)])));
  const model = (await useModel(repo)).configure(repo, {}, { context_window: contextWindow });
  const accuse = ({ user }) =>
    findingsReply(
      ...names
        .filter((name) => user.includes(`const ${name}0 `))
        .map((name) => ({ file: `${name}.js`, evidence: `${name}0 = 0` })),
    );
  return { repo, model, accuse };
}

test("a large diff is split, reviewed four parts at a time, and merged", async () => {
  const { repo, model, accuse } = await largeChange();
  let [running, most] = [0, 0];
  model.reply(async (request) => {
    most = Math.max(most, ++running);
    await setTimeout(100);
    running -= 1;
    return accuse(request);
  });
  const { findings, meta } = await reviewIn(repo);
  expect(findings).toHaveLength(8);
  expect(meta.truncated).toBeUndefined();
  expect(model.requests.length).toBeGreaterThan(4);
  expect(most).toBeGreaterThan(1);
  expect(most).toBeLessThanOrEqual(4);
});

test("one degraded part degrades the review, covers nothing, and is all that is asked again", async () => {
  const { repo, model, accuse } = await largeChange();
  model.reply((request) => (request.user.includes("=== c.js") ? "Hm." : accuse(request)));
  const { findings, meta } = await reviewIn(repo);
  expect(findings).toHaveLength(7);
  expect(meta).toMatchObject({ degrade_reason: "prose", truncated: true, coverage: { skipped: [{ file: "c.js" }] } });
  const repository = await repo.open();
  expect(readFileReview(repository, "c.js", repo.git("rev-parse", ":c.js"))).toBeUndefined();
  expect(readFileReview(repository, "d.js", repo.git("rev-parse", ":d.js"))?.findings).toHaveLength(1);

  const calls = model.requests.length;
  model.reply(accuse);
  expect(await reviewIn(repo)).toMatchObject({ findings: { length: 8 }, meta: { cached: false } });
  expect(model.requests).toHaveLength(calls + 1);
});

test("a prompt that the server finds too long is halved until it fits, and replayed whole", async () => {
  const { repo, model, accuse } = await largeChange(100_000);
  const tooLong = { status: 400, body: { error: { message: "maximum context length exceeded" } } };
  model.reply((request) => (request.user.length > 9000 ? tooLong : accuse(request)));
  expect((await reviewIn(repo)).findings).toHaveLength(8);
  expect(await reviewIn(repo)).toMatchObject({ findings: { length: 8 }, meta: { cached: true } });
});

test("a line that no part can hold is reported, not cut", async () => {
  const { repo, model } = await stagedBug();
  model.configure(repo, {}, { context_window: 5000 });
  repo.stage({ "data.js": `${"word ".repeat(5000)}\n` });
  expect((await reviewIn(repo)).meta).toMatchObject({
    truncated: true,
    coverage: { files: 1, skipped: [{ file: "data.js" }] },
  });
});

const TWO = findingsReply({ line: 11, evidence: BUG }, { line: 10, evidence: "value9 = 9", severity: "low" });
const verdicts = (...refuted: boolean[]) =>
  JSON.stringify({ verdicts: refuted.map((each, index) => ({ id: index + 1, explanation: "", refuted: each })) });

test("--verify adds one call, drops what it refutes, and builds on a stored review", async () => {
  const { repo, model } = await stagedBug(TWO, verdicts(false, true));
  expect((await reviewIn(repo)).findings).toHaveLength(2);
  expect(await reviewIn(repo, { verify: true })).toMatchObject({
    findings: [{ line: 11 }],
    meta: { refuted: 1, cached: false },
  });
  expect((await reviewIn(repo, { verify: true })).meta).toMatchObject({ refuted: 1, cached: true });
  expect(model.requests).toHaveLength(2);
  expect(readFileReview(await repo.open(), "app.js", repo.git("rev-parse", ":app.js"))?.findings).toHaveLength(1);
});

test.for(["They are all wrong.", { status: 400 }])("findings stand when verifying fails with %j", async (failure) => {
  const { repo, model } = await stagedBug(TWO, failure);
  const notices: string[] = [];
  expect((await reviewIn(repo, { verify: true, onNotice: (text) => notices.push(text) })).findings).toHaveLength(2);
  expect(notices.join()).toContain("could not be verified");

  model.reply(verdicts(true, true));
  expect((await reviewIn(repo, { verify: true })).findings).toEqual([]);
});

test("a clean review needs no verification", async () => {
  const { repo, model } = await stagedBug();
  await reviewIn(repo, { verify: true });
  expect(model.requests).toHaveLength(1);
});

test("the cost question comes before any call, and a replay does not ask it", async () => {
  const { repo, model } = await stagedBug();
  model.configure(repo, { cost: { warn_threshold_usd: 0.001 } }, PRICED);
  await expect(reviewIn(repo, { approveCost: async () => false })).rejects.toThrow(/would cost about \$0\.01/);
  expect(model.requests).toHaveLength(0);
  await reviewIn(repo, { approveCost: async () => true });
  expect((await reviewIn(repo)).meta.cached).toBe(true);
});

test("an unknown price is said to be unknown, and does not stop the review", async () => {
  const { repo, model } = await stagedBug();
  model.configure(repo, { cost: { warn_threshold_usd: 0 } });
  expect((await reviewIn(repo)).meta.cost_unknown).toBe(true);
});

test("the deadline ends a review in its repair, where it is not taken for a degraded one", async () => {
  const { repo } = await stagedBug("Hm.", { hang: true });
  await expect(reviewIn(repo, { timeoutMs: 700 })).rejects.toThrow("timed out after 0.7 s");
});

test("a caller's signal cancels the review with its own reason", async () => {
  const cancel = new AbortController();
  const { repo } = await stagedBug(() => {
    cancel.abort(new Error("Never mind"));
    return { hang: true };
  });
  const repository = { ...(await repo.open()), signal: cancel.signal };
  await expect(reviewIn(repo, { repository })).rejects.toThrow("Never mind");
});
