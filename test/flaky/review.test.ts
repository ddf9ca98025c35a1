// The wiring, through the built program: who may rerun, and when.
import { expect, test } from "vitest";
import { findingsReply, useModel } from "../support/model-server.ts";
import { newRepo } from "../support/sandbox.ts";

const COMMAND = ["./run", "{{.File}}::{{.Test}}"];
const OFFLINE = ["review", "--provider", "none", "--json"];

function repoWithSleepyTest(review: object = {}, line = "time.sleep(1)") {
  const repo = newRepo();
  repo.write({ runs: "", ".commitbrief/config.yml": JSON.stringify({ review }) });
  repo.script("run", 'echo "$1" >>runs');
  repo.stage({ "tests/test_a.py": `def test_a():\n    ${line}\n` });
  return { repo, runCount: () => repo.read("runs").split("\n").length - 1 };
}

const findingsOf = ({ stdout }) => JSON.parse(stdout).findings;

test("the static pass needs no key, and the flag or the setting turns it off", async () => {
  const { repo } = repoWithSleepyTest();
  const ran = await repo.cli(OFFLINE);
  expect(ran.status).toBe(0);
  expect(findingsOf(ran)).toMatchObject([
    { rule_id: "test.flaky", severity: "medium", file: "tests/test_a.py", line: 2 },
  ]);
  expect(findingsOf(await repo.cli([...OFFLINE, "--no-flaky"]))).toEqual([]);
  expect(findingsOf(await repoWithSleepyTest({ flaky: false }).repo.cli(OFFLINE))).toEqual([]);
});

test.each([
  ["a command alone", { sandbox_command: COMMAND }, []],
  ["a count alone", { sandbox_rerun: 2 }, []],
  ["the flag alone", {}, ["--sandbox-rerun"]],
  ["a flag of zero over both settings", { sandbox_rerun: 2, sandbox_command: COMMAND }, ["--sandbox-rerun=0"]],
])("%s runs nothing and leaves the finding as it is", async (_, review, flags) => {
  const { repo, runCount } = repoWithSleepyTest(review);
  const findings = findingsOf(await repo.cli([...OFFLINE, ...flags]));
  expect(runCount()).toBe(0);
  expect(findings).toMatchObject([{ severity: "medium", description: expect.stringContaining("not run") }]);
});

test("both together rerun five times from the root, with one notice even under --quiet", async () => {
  const { repo } = repoWithSleepyTest({ sandbox_command: COMMAND });
  const ran = await repo.at("tests").cli([...OFFLINE, "--quiet", "--sandbox-rerun"]);
  expect(findingsOf(ran)).toMatchObject([{ severity: "info", rerun: { verdict: "passing", passed: 5, failed: 0 } }]);
  expect(repo.read("runs")).toBe("tests/test_a.py::test_a\n".repeat(5));
  expect(ran.stderr.trim().split("\n")).toEqual([expect.stringContaining(COMMAND.join(" "))]);
});

test("a command from a tracked file is inert until it is trusted", async () => {
  const { repo, runCount } = repoWithSleepyTest();
  repo.stage({ ".commitbriefrc.json": JSON.stringify({ review: { sandbox_rerun: 1, sandbox_command: COMMAND } }) });
  expect((await repo.cli(OFFLINE)).stderr).toContain("commitbrief trust");
  expect(runCount()).toBe(0);
  await repo.cli(["trust", "--yes"]);
  await repo.cli(OFFLINE);
  expect(runCount()).toBe(1);
});

test("an ignored finding is not rerun", async () => {
  const line = "time.sleep(1)  # commitbrief-ignore: the delay is what is tested";
  const { repo, runCount } = repoWithSleepyTest({ sandbox_rerun: 1, sandbox_command: COMMAND }, line);
  expect(findingsOf(await repo.cli(OFFLINE))).toEqual([]);
  expect(runCount()).toBe(0);
});

test("a cached review still reruns, and nothing but a review does", async () => {
  const { repo, runCount } = repoWithSleepyTest({ sandbox_rerun: 1, sandbox_command: COMMAND });
  const model = await useModel(repo, findingsReply());
  await repo.cli(["review", "--json"]);
  repo.script("run", 'echo "$1" >>runs; exit 1');
  const cached = JSON.parse((await repo.cli(["review", "--json"])).stdout);
  expect(cached).toMatchObject({ meta: { cached: true }, findings: [{ rerun: { verdict: "failing" } }] });
  expect(model.requests).toHaveLength(1);

  for (const args of [["guard"], ["dry-run"], ["review", "--show-prompt"], ["hook", "pre-commit"]]) {
    const ran = await repo.cli(args);
    expect(ran.status, ran.output).toBe(0);
  }
  expect(runCount()).toBe(2);
});
