// The harness, on a corpus of one pair and a scripted model.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { exportPrompts, scoreReplies } from "../../eval/elsewhere.ts";
import { loadFixtures, readTree } from "../../eval/fixtures.ts";
import { measure } from "../../eval/measure.ts";
import { Recording } from "../../eval/recording.ts";
import { markStale, readResults, summarize } from "../../eval/results.ts";
import { score } from "../../eval/score.ts";
import { chooseModel } from "../../src/providers/choose.ts";
import { connect } from "../../src/providers/connect.ts";
import { describeMeasurement, findMeasurement } from "../../src/providers/measurements.ts";
import { promptHash } from "../../src/review/model/prompt.ts";
import { findingsReply, startModelServer, TEST_MODEL } from "../support/model-server.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

const BUG = "  return items[items.length];";
const PRICING = { [TEST_MODEL]: { input_per_1m: 1, output_per_1m: 10 } };
const source = (body: string) => `export function last(items) {\n${body}\n}\n`;
const perfect = ({ user }) =>
  user.includes(BUG) ? findingsReply({ file: "last.js", line: 2, evidence: BUG }) : findingsReply();

/** A project with a corpus of its own, and a model that is right about it. */
async function setUp() {
  const project = new Sandbox().root.at("project");
  const common = {
    language: "javascript",
    pair: "off-by-one",
    held_out: false,
    traits: [],
    description: "Told to no one.",
  };
  const expected = [
    { file: "last.js", line: 2, severity: "medium", rule_id: "correctness.boundary", description: "Past the end." },
  ];
  project.at("eval/corpus").write({
    "off-by-one/fixture.json": JSON.stringify({ ...common, clean: false, expected }),
    "off-by-one/before/last.js": source("  return items.at(-1);"),
    "off-by-one/after/last.js": source(BUG),
    "off-by-one/witness/witness.js": "// Told to no one.\n",
    "off-by-one-clean/fixture.json": JSON.stringify({ ...common, clean: true }),
    "off-by-one-clean/before/last.js": source("  return items.at(-1);"),
    "off-by-one-clean/after/last.js": source("  return items[items.length - 1];"),
  });
  const server = (await startModelServer()).configure(project, {}, { pricing: PRICING }).reply(perfect);
  const config = { provider: server.provider, providers: { [server.provider]: server.settings() } };
  const provider = await connect(chooseModel(config, {}), config, {});
  const place = { cwd: project.dir, env: project.box.env };
  const corpus = () => loadFixtures(project.path("eval/corpus"));

  async function run({ fixtures = corpus(), verify = false, runs = 1 } = {}) {
    const plan = { subject: { provider: server.provider, model: TEST_MODEL, pricing: PRICING, verify }, runs };
    const recording = Recording.open(project.path("recordings"), plan, false);
    const live = { provider, reviewsAtOnce: 1, approve: async () => {}, onReview() {} };
    return { file: recording.file, result: summarize(plan, fixtures, await measure(recording, fixtures, place, live)) };
  }
  async function rescore(file: string) {
    const recording = Recording.read(file);
    return summarize(recording.plan, corpus(), await measure(recording, corpus(), place));
  }
  return { project, server, place, corpus, run, rescore };
}

test("the request is byte for byte the one that the command line sends", async () => {
  const { project, server, run } = await setUp();
  const fixtures = loadFixtures()
    .filter(({ traits }) => traits.includes("cross-file"))
    .slice(0, 1);
  await run({ fixtures });

  const [before, after] = (["before", "after"] as const).map((tree) => Object.fromEntries(readTree(fixtures[0], tree)));
  const repo = project.box.init("by-hand");
  repo.seed(before);
  repo.stage({ ...Object.fromEntries(Object.keys(before).map((file) => [file, null])), ...after });
  expect(await repo.cli(["review"])).toMatchObject({ status: 0 });
  expect(server.requests).toHaveLength(2);
  expect(server.requests[0].raw).toBe(server.requests[1].raw);
});

describe("a run", () => {
  test("asks afresh each time, shows the model no label, and prices thinking", async () => {
    const { server, run } = await setUp();
    server.reply((request) => ({ text: perfect(request), tokens: { input: 1000, output: 100, thinking: 400 } }));
    const { result } = await run({ runs: 2 });
    expect(result.overall).toMatchObject({ reviews: 4, recall: { value: 1 }, false_alarms: { value: 0 } });
    expect(result.per_review).toEqual({ input_tokens: 1000, output_tokens: 500, cost_usd: 0.006 });
    expect(server.requests).toHaveLength(4);
    expect(JSON.stringify(server.requests)).not.toMatch(/Told to no one|off-by-one-|Past the end/);
  });

  test("stops at a failure that says nothing of the model, and resumes after it, even from a torn file", async () => {
    const { project, server, run } = await setUp();
    server.reply(perfect, { status: 402 }, perfect);
    await expect(run()).rejects.toThrow("out of credit");
    fs.appendFileSync(project.path(`recordings/openai-compatible-${TEST_MODEL}.jsonl`), '{"fixture": "off-by');
    expect((await run()).result.overall).toMatchObject({ reviews: 2, errors: 0, recall: { value: 1 } });
    expect(server.requests).toHaveLength(3);
  });

  test("counts errors and degraded replies apart, and asks again only for the errors", async () => {
    const { server, run, rescore } = await setUp();
    server.reply("Looks fine.", "Still fine.", { status: 400 }, perfect);
    const { file, result } = await run();
    expect(result.overall).toMatchObject({
      degraded: 1,
      errors: 1,
      retries: 1,
      recall: { value: 0 },
      false_alarms: null,
    });
    expect(await rescore(file)).toEqual(result);
    expect((await run()).result.overall).toMatchObject({ degraded: 1, errors: 0 });
  });

  test("with --verify is scored after the verdict, and recorded apart", async () => {
    const { server, run } = await setUp();
    const plain = await run();
    server.reply(perfect, '{"verdicts": [{"id": 1, "explanation": "No.", "refuted": true}]}', perfect);
    const verified = await run({ verify: true });
    expect(verified.result.overall.recall?.value).toBe(0);
    expect(verified.file).not.toBe(plain.file);
  });
});

test("a recording is scored offline against new labels, but not against changed code", async () => {
  const { project, server, corpus, run, rescore } = await setUp();
  const { file, result } = await run();
  await server.stop();
  const fixture = project.at("eval/corpus/off-by-one");
  fixture.write({ "fixture.json": fixture.read("fixture.json").replace("medium", "critical") });
  expect((await rescore(file)).overall.recall?.value).toBe(0);
  expect(markStale([result], corpus())).toMatchObject([{ corpus_changed: true }]);

  fixture.write({ "after/last.js": source("  return items[0];") });
  await expect(rescore(file)).rejects.toThrow("no reply for 1 review");
});

test("prompts go out under names that tell nothing, and replies come back to be scored", async () => {
  const { project, place, corpus } = await setUp();
  const folder = project.at("out");
  await exportPrompts(folder.dir, corpus(), place);
  for (const name of fs.readdirSync(folder.path("prompts"))) {
    expect(name).toMatch(/^[\da-f]+\.json$/);
    const reply = perfect(JSON.parse(folder.read(`prompts/${name}`)));
    folder.write({ [`replies/1/${name.replace("json", "txt")}`]: `\ufeff\`\`\`json\r\n${reply}\r\n\`\`\`\r\n` });
  }
  folder.write({ "replies/2/stray.txt": "" });
  const scored = score(await scoreReplies(folder.dir, corpus(), place));
  expect(scored).toMatchObject({ reviews: 4, errors: 2, recall: { min: 0, max: 1 }, false_alarms: { hits: 0, of: 1 } });
});

test("npm run eval states the cost first, spends nothing large unasked, and saves the result", async () => {
  const { project, server } = await setUp();
  server.configure(project, { cost: { warn_threshold_usd: 0.01 } }, { pricing: PRICING });
  // The runner finds its libraries from the folder that it runs in.
  fs.symlinkSync(path.join(PROJECT, "node_modules"), project.path("node_modules"));
  const env = { COMMITBRIEF_EVAL_PROVIDER: server.provider, COMMITBRIEF_EVAL_RUNS: "3" };
  const script = ["scripts/run.mjs", "eval/main.ts"].map((file) => path.join(PROJECT, file));

  const refused = await project.runAsync(process.execPath, script, { env });
  expect(refused).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/6 reviews to ask of test-model, at about \$0\.1/),
  });
  expect(server.requests).toEqual([]);

  const ran = await project.runAsync(process.execPath, [...script, "--yes"], { env });
  expect(ran).toMatchObject({ status: 0, stderr: expect.stringContaining("6/6") });
  expect(ran.stdout).toMatch(/recall +1\.00 +3\/3/);
  expect(readResults(project.path("eval/results.json"))).toMatchObject([
    { model: TEST_MODEL, prompt_hash: promptHash(), runs: 3 },
  ]);
  expect(project.read(`eval/recordings/openai-compatible-${TEST_MODEL}.jsonl`)).not.toContain(server.key);
});

test("a result is shown for its own model while its prompt and corpus stand", async () => {
  const { result } = await (await setUp()).run();
  const shown = (change) => describeMeasurement(findMeasurement(result, promptHash(), [{ ...result, ...change }]));
  expect(shown({})).toBe(`recall 1.00, false alarms 0.00 (does not qualify, 1 run, ${result.date})`);
  expect(shown({ subset: ["off"] })).toContain("a subset of 2 fixtures");
  for (const change of [{ prompt_hash: "old" }, { corpus_changed: true }, { model: "other" }, { verify: true }]) {
    expect(shown(change)).toBe("not measured");
  }
});

test("eval/results.json says which results are of an older corpus", () => {
  const results = readResults(path.join(PROJECT, "eval/results.json"));
  expect(results, "Run: npm run eval -- mark-stale").toEqual(markStale(results, loadFixtures()));
});
