// --context explore: the conversation, its bounds and its replay. test/context has the tools themselves.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { CLIENT_NAMES } from "../../src/config/provider-names.ts";
import { promptsIn } from "../context/support.ts";
import { useClient } from "../support/fake-clients.ts";
import { findingsReply, startModelServer, toolCall } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { bugAt, PRICED, reviewIn, WITH_BUG } from "./support.ts";

const READ = toolCall("read_file", { path: "notes.txt" });
const FINAL_ASK = "No more look-ups are possible";
/** A model that calls a tool whenever it may. */
const insatiable = ({ tools }) => (tools.length > 0 ? READ : bugAt());

function stagedRepo() {
  const repo = newRepo();
  repo.seed({ "notes.txt": "Rebates apply.\n", "other.txt": "Nothing here.\n" });
  repo.stage({ "app.js": WITH_BUG });
  return repo;
}

async function start(script, { provider = "openai-compatible", config = {}, settings = PRICED } = {}) {
  const repo = stagedRepo();
  const model = (await startModelServer(provider)).configure(repo, config, settings).reply(...script);
  return { repo, model };
}

async function explore(repo, request = {}) {
  const [notices, progress] = [[], []];
  const listeners = { onNotice: (text) => notices.push(text), onProgress: (text) => progress.push(text) };
  return { ...(await reviewIn(repo, { context: "explore", ...listeners, ...request })), notices, progress };
}

test.each(["anthropic", "openai", "gemini", "ollama", "openai-compatible"])(
  "%s looks things up, and answers",
  async (provider) => {
    const calls = [
      { name: "search", args: { pattern: "Rebates" } },
      { name: "read_file", args: { path: "../outside" } },
    ];
    const { repo, model } = await start([{ text: "", calls }, READ, bugAt()], { provider });
    const { findings, meta, notices, progress } = await explore(repo);

    expect(findings).toMatchObject([{ line: 11 }]);
    expect(meta).toMatchObject({ context: { mode: "explore", files: 1, lookups: 3 }, usage: { input_tokens: 3000 } });
    expect(meta.cost_usd).toBeCloseTo(3 * 0.0015, 6);
    expect(notices).toEqual([]);
    expect(progress).toEqual(
      expect.arrayContaining(["Searching for Rebates (look-up 1 of 20)", "Reading notes.txt (look-up 3 of 20)"]),
    );
    expect(model.requests.at(-1)).toMatchObject({
      tools: ["read_file", "search", "list_files"],
      results: ["notes.txt:1: Rebates apply.", expect.stringContaining("outside the repository"), "1: Rebates apply."],
    });
    const [{ system, user }] = await promptsIn(repo, { context: "explore" });
    expect(model.requests[0]).toMatchObject({ system, user });
  },
);

describe("a bound ends the look-ups, and the answer is asked for once:", () => {
  const expectFinalAsk = (model, report, bound) => {
    expect(report.findings).toHaveLength(1);
    expect(report.notices).toEqual([expect.stringContaining(bound)]);
    const finals = model.requests.filter(({ tools }) => tools.length === 0);
    expect(finals).toMatchObject([{ raw: expect.stringContaining(FINAL_ASK) }]);
  };

  test("their number, within one turn too", async () => {
    const two = { text: "", calls: [...READ.calls, ...READ.calls] };
    const { repo, model } = await start([two, two, bugAt()], { config: { review: { max_lookups: 3 } } });
    const report = await explore(repo);
    expectFinalAsk(model, report, "review.max_lookups (3)");
    expect(report.meta.context.lookups).toBe(3);
    expect(model.requests[2].results.at(-1)).toContain(FINAL_ASK);
  });

  test("the model's window", async () => {
    const { repo, model } = await start([insatiable], { settings: { ...PRICED, context_window: 12_000 } });
    repo.git("reset", "--quiet");
    repo.seed({ "notes.txt": filler(2000, "note") });
    repo.stage({ "app.js": WITH_BUG });
    expectFinalAsk(model, await explore(repo), "12,000 tokens");
    const { system, user, results, maxOutputTokens } = model.requests.at(-1);
    expect([system, user, ...results].join("").length / 3 + maxOutputTokens).toBeLessThan(12_000);
  });

  test("a window that the server finds smaller than it was said to be", async () => {
    const tooLong = { status: 400, body: { error: { message: "This model's maximum context length is 8192 tokens" } } };
    const { repo, model } = await start([READ, tooLong, bugAt()]);
    expectFinalAsk(model, await explore(repo), "too long");
    expect(model.requests[2].results).toEqual([expect.stringContaining("did not fit")]);
  });

  test("the cost threshold, unless it is waived", async () => {
    const costly = (request) =>
      request.tools.length > 0 ? { ...READ, tokens: { input: 9500 } } : { text: bugAt(), tokens: { input: 9500 } };
    const { repo, model } = await start([costly], {
      config: { cost: { warn_threshold_usd: 0.055 }, review: { max_lookups: 7 } },
    });
    const report = await explore(repo);
    expectFinalAsk(model, report, "cost.warn_threshold_usd");
    expect(report.meta.cost_usd).toBeCloseTo(0.05, 6);
    expect((await explore(repo, { ignoresCost: true, cache: "off" })).meta.context.lookups).toBe(7);
  });

  test("the time", async () => {
    const slow = (request) => (request.tools.length > 0 ? sleep(5100, READ) : bugAt());
    const { repo, model } = await start([slow]);
    expectFinalAsk(model, await explore(repo, { timeoutMs: 15_000 }), "before the timeout");
  });

  test("a model that still calls tools has given no answer, and nothing is stored", async () => {
    const { repo, model } = await start([{ ...READ, text: findingsReply() }], {
      config: { review: { max_lookups: 1 } },
    });
    expect((await explore(repo)).meta).toMatchObject({
      degrade_reason: "empty",
      truncated: true,
      context: { lookups: 1 },
    });
    expect(model.requests).toHaveLength(2);
    expect((await explore(repo)).meta.cached).toBe(false);
  });
});

test.each([
  ["in prose", "The tax is subtracted."],
  ["that the service rejected", { ...READ, text: "{}", stop: "schema_enforcement_failed" }],
])("a reply %s is repaired with what was looked up, no tools and the same limit", async (_, faulty) => {
  const { repo, model } = await start([READ, faulty, bugAt()], { provider: "anthropic" });
  expect(await explore(repo)).toMatchObject({
    findings: [{ line: 11 }],
    meta: { retry_count: 1, context: { lookups: 1 } },
  });
  const { maxOutputTokens } = model.requests[0];
  expect(model.requests[2]).toMatchObject({ tools: [], results: ["1: Rebates apply."], maxOutputTokens });
});

describe("a model without tools reviews with related code, and says so", () => {
  const refusing = ({ body }) =>
    body.tools ? { status: 400, body: { error: { message: "Unknown field: tools" } } } : bugAt();

  test.each(["ollama", "openai-compatible"])("%s", async (provider) => {
    const { repo, model } = await start([refusing], { provider });
    model.ollama.capabilities = ["completion"];
    const { findings, meta, notices } = await explore(repo);
    expect(findings).toHaveLength(1);
    expect(meta.context).toEqual({ mode: "related", files: 0, tokens: 0 });
    expect(notices).toEqual([expect.stringContaining("--context related")]);
    expect(model.requests.at(-1).system).toBe((await promptsIn(repo))[0].system);
    expect((await explore(repo)).meta).toMatchObject({ cached: true, context: { mode: "related" } });
  });

  test("but a request that fails without them too is an error", async () => {
    const { repo } = await start([{ status: 400, body: { error: { message: "No" } } }]);
    await expect(explore(repo)).rejects.toThrow("rejected the request");
  });
});

test("a reply is replayed while its look-ups get the same results", async () => {
  const search = toolCall("search", { pattern: "Discount" });
  const { repo } = await start([({ results }) => [READ, search][results.length] ?? bugAt()]);
  const isReplayedAfter = async (files) => {
    repo.git("reset", "--quiet");
    repo.seed(files);
    repo.stage({ "app.js": WITH_BUG });
    const { meta } = await explore(repo);
    expect(meta.context.lookups).toBe(2);
    return meta.cached;
  };
  await explore(repo);
  expect(await isReplayedAfter({ "other.txt": "Never read.\n" })).toBe(true);
  expect(await isReplayedAfter({ "other.txt": "Discount\n" })).toBe(false);
  expect(await isReplayedAfter({ "notes.txt": "No rebates.\n" })).toBe(false);
  expect((await reviewIn(repo)).meta.cached).toBe(false);
});

test("the refuter looks things up too, and is replayed", async () => {
  const refuted = JSON.stringify({ verdicts: [{ id: 1, explanation: "It is a rebate.", refuted: true }] });
  const { repo, model } = await start([bugAt(), READ, refuted]);
  const expected = { findings: [], meta: { refuted: 1, context: { lookups: 1 } } };
  expect(await explore(repo, { verify: true })).toMatchObject(expected);
  expect(await explore(repo, { verify: true })).toMatchObject(expected);
  expect(model.requests).toMatchObject([{}, {}, { results: ["1: Rebates apply."] }]);
});

test("a secret that only a look-up meets goes nowhere", async () => {
  const secret = fake.stripe();
  const { repo, model } = await start([READ, bugAt()]);
  repo.git("reset", "--quiet");
  repo.seed({ "notes.txt": `stripe = ${secret}\n` });
  repo.stage({ "app.js": WITH_BUG });
  const report = await explore(repo);
  expect(model.requests[1].results[0]).toContain("stripe = ");
  expect(repeatsSecret(JSON.stringify([model.requests, report]), secret)).toBe(false);
});

describe("a coding client", () => {
  test.each(CLIENT_NAMES)("%s gets the three tools as its MCP server, within the same bounds", async (provider) => {
    const repo = stagedRepo();
    const calls = [...READ.calls, { name: "read_file", args: { path: "absent" } }, ...READ.calls];
    const client = useClient(repo, provider, { calls, text: bugAt() });
    repo.write({ ".commitbriefrc.yml": "review: { max_lookups: 2 }\n" });

    const { findings, meta, notices } = await explore(repo);
    expect({ findings, meta }).toMatchObject({ findings: [{ line: 11 }], meta: { context: { lookups: 2 } } });
    expect(notices).toEqual([expect.stringContaining("review.max_lookups")]);
    expect(client.runs[0]).toMatchObject({
      tools: ["read_file", "search", "list_files"],
      results: [
        { content: [{ text: "1: Rebates apply." }], isError: false },
        { isError: true },
        { content: [{ text: expect.stringContaining(FINAL_ASK) }] },
      ],
    });
    expect((await explore(repo)).meta.cached).toBe(true);
  });

  test("that may not have an MCP server reviews without one, but no other failure is put down to the tools", async () => {
    const repo = stagedRepo();
    const forbidden = { status: 1, stderr: "Error: MCP servers are managed by your organization" };
    const client = useClient(repo, "claude-cli", { status: 1, stderr: "Overloaded" }, forbidden, bugAt());
    await expect(explore(repo)).rejects.toThrow("Claude Code failed (Overloaded)");
    expect((await explore(repo)).meta.context.mode).toBe("related");
    expect(client.runs.map(({ args }) => args.includes("--mcp-config"))).toEqual([true, true, false]);
  });

  test("that never stops calling is ended", async () => {
    const repo = stagedRepo();
    useClient(repo, "claude-cli", { calls: Array(1000).fill(READ.calls[0]), text: findingsReply() });
    expect((await explore(repo)).meta).toMatchObject({ degrade_reason: "empty", context: { lookups: 20 } });
  });
});
