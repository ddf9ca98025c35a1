// The agent as the reviewer: it takes the prompt, and hands in a reply. No provider is set up.
import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { BUG, bugAt, WITH_BUG } from "./support.ts";

const findingsOf = (reply: string) => JSON.parse(reply).findings;
const CRITICAL = findingsOf(bugAt({ severity: "critical" }));

function withBug() {
  const repo = newRepo();
  repo.stage({ "app.js": WITH_BUG });
  return repo;
}

async function idOf(repo: Place, ...args: string[]) {
  return JSON.parse((await repo.cli(["review", "--show-prompt", "--json", ...args])).stdout).id;
}

const handIn = (repo: Place, reply: unknown, ...args: string[]) =>
  repo.cli(["review", "--reply", "-", "--json", ...args], { input: JSON.stringify(reply) });

test("a reply is checked, masked, stored and enforced", async () => {
  const repo = withBug();
  const secret = fake.github();
  const invented = findingsOf(findingsReply({ evidence: "launch(rockets);", title: `It has ${secret}` }));
  const { status, stdout } = await handIn(
    repo,
    { id: await idOf(repo), findings: [...CRITICAL, ...invented] },
    "--no-cache",
    "--fail-on",
    "high",
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    meta: { provider: "external", cost_usd: 0 },
    findings: [
      { severity: "critical", line: 11 },
      { severity: "info", unverified: true },
    ],
  });
  expect(repeatsSecret(stdout, secret)).toBe(false);
  expect((await repo.cli(["hook", "pre-commit"])).status).toBe(1);
});

test("a reply for other code, or a faulty one, exits 2 and stores nothing", async () => {
  const repo = withBug();
  const earlier = await idOf(repo);
  repo.stage({ "app.js": `${WITH_BUG}more();\n` });
  const id = await idOf(repo);
  const cases = [
    [{ id: earlier, findings: CRITICAL }, "not that of this change"],
    [{ findings: CRITICAL }, 'no "id"'],
    [{ id }, '"findings" array'],
    [{ id, findings: [], error: "too long" }, "one field"],
    [{ id, findings: [{ ...CRITICAL[0], severity: "dire" }] }, "finding 1"],
    ["fine", "not a JSON object"],
  ] as const;
  for (const [reply, cause] of cases) {
    expect(await handIn(repo, reply)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect(repo.exists(".git/commitbrief/reviews-v1")).toBe(false);
});

test("a reply file may have a byte order mark, CRLF and a code fence, and a range works as a scope", async () => {
  const repo = newRepo();
  repo.seed({ "app.js": WITH_BUG });
  const json = JSON.stringify({ id: await idOf(repo, "HEAD~1..HEAD"), findings: CRITICAL }, null, 2);
  repo.write({ "reply.json": `\ufeff\`\`\`json\n${json}\n\`\`\`\n`.replaceAll("\n", "\r\n") });
  const { stdout } = await repo.cli(["review", "HEAD~1..HEAD", "--reply", "reply.json", "--json"]);
  expect(JSON.parse(stdout).findings).toMatchObject([{ line: 11, snippet: BUG }]);
});

test("it calls no model, is not replayed as a model's, and cannot clear what a model found", async () => {
  const repo = withBug();
  const model = await useModel(repo, bugAt({ severity: "critical" }));
  const clean = { id: await idOf(repo), findings: [] };
  expect((await handIn(repo, clean)).status).toBe(0);
  expect(model.requests).toHaveLength(0);

  expect((await repo.cli(["guard"])).status).toBe(1);
  await handIn(repo, clean);
  expect((await repo.cli(["guard", "--cached"])).status).toBe(1);
});

test("over MCP: review names the way, review_request gives the prompt, and review_submit the hooks' verdict", async () => {
  const repo = withBug();
  const { call } = await connect(repo);
  expect(await call("review")).toMatchObject({ isError: true, everything: expect.stringContaining("review_request") });

  const { id, prompts } = (await call("review_request")).data;
  expect(prompts[0].user).toContain(BUG);
  expect(await call("review_submit", { id: "0", findings: [] })).toMatchObject({ isError: true });
  expect((await call("review_submit", { id, findings: CRITICAL })).data).toMatchObject({
    verdict: "blocked",
    findings: [{ line: 11 }],
  });
  expect((await call("guard", { cached: true })).data.verdict).toBe("blocked");

  repo.stage({ "keys.js": leakLine() });
  expect(await call("review_request")).toMatchObject({ isError: true, data: undefined });
});

test("over MCP, a large request and a long list of findings come in pages that a client accepts", async () => {
  const repo = newRepo();
  const names = [..."abcdef"];
  repo.stage(Object.fromEntries(names.map((name) => [`${name}.js`, filler(900, name)])));
  const { call } = await connect(repo);
  const pagesOf = async (tool: string, args = {}) => {
    const pages = [(await call(tool, args)).data];
    while (pages.at(-1).next_offset) pages.push((await call(tool, { ...args, offset: pages.at(-1).next_offset })).data);
    expect(pages.length).toBeGreaterThan(1);
    for (const page of pages) expect(JSON.stringify(page).length).toBeLessThan(62_000);
    return pages;
  };

  const requests = await pagesOf("review_request");
  const shown = JSON.stringify(requests);
  expect(names.filter((name) => !shown.includes(`const ${name}899 `))).toEqual([]);

  const accused = Array.from({ length: 300 }, (_, at) => ({ file: "f.js", line: at + 1, evidence: `f${at} = ${at};` }));
  const reports = await pagesOf("review_submit", {
    id: requests[0].id,
    findings: findingsOf(findingsReply(...accused)),
  });
  expect(new Set(reports.flatMap(({ findings }) => findings.map(({ line }) => line))).size).toBe(300);
});
