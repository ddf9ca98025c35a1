// The hook, the commands and MCP give one answer to each question.
import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { BUG, bugAt, reviewIn, WITH_BUG } from "./support.ts";

test.for([
  ["critical", 1, "blocked"],
  ["low", 2, "incomplete"],
] as const)("a %s finding beside a degraded part exits %i", async ([severity, status, verdict]) => {
  const repo = newRepo();
  repo.stage({ "a.js": filler(200, "a"), "b.js": filler(200, "b") });
  const accusation = findingsReply({ file: "a.js", evidence: "a0 = 0", severity });
  const model = await useModel(repo, ({ user }) => (user.includes("=== b.js") ? "Hm." : accusation));
  model.configure(repo, {}, { context_window: 6000 });
  const { call } = await connect(repo);
  expect([
    (await repo.cli(["review", "--fail-on", "critical"])).status,
    (await repo.cli(["guard"])).status,
    (await call("review", { fail_on: "critical" })).data.verdict,
    (await call("guard")).data.verdict,
  ]).toEqual([status, status, verdict, verdict]);
});

const OLD = leakLine();

test.for([
  ["re-indented", `${filler(3)}    ${OLD}`, 0],
  ["moved", OLD + filler(3), 0],
  ["copied", filler(3) + OLD + OLD, 1],
] as const)("an old secret that is %s", async ([, after, status]) => {
  const repo = newRepo();
  repo.seed({ "keys.js": filler(3) + OLD });
  repo.stage({ "keys.js": after });
  await useModel(repo);
  for (const command of [["hook", "pre-commit"], ["review"], ["guard"]]) {
    expect((await repo.cli(command)).status, command.join(" ")).toBe(status);
  }
});

test.for(["little", "big"])("%s-endian UTF-16 is reviewed, and its finding blocks", async (order) => {
  const repo = newRepo();
  const bytes = Buffer.from(`\ufeff${WITH_BUG.replaceAll("\n", "\r\n")}`, "utf16le");
  repo.stage({ "setup.ps1": order === "big" ? bytes.swap16() : bytes });
  await useModel(repo, bugAt({ file: "setup.ps1", severity: "critical" }));
  expect((await reviewIn(repo)).findings).toMatchObject([{ file: "setup.ps1", line: 11, snippet: BUG }]);
  expect((await repo.cli(["hook", "pre-commit"])).status).toBe(1);
});
