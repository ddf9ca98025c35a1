// `commitbrief allow`, from a block to a commit that passes.
import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { blockNaming, judgeIndex, judgePush, PASS } from "../gate/verdicts.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { CLI, newRepo, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";

const ALLOWED = ".commitbrief/allowed.yml";
const [A, B, C] = ["1", "2", "3"].map((digit) => digit.repeat(16));

const fingerprintIn = (block: string) => /commitbrief allow (\w+) --reason/.exec(block)?.[1] ?? "";
const allow = (repo: Place, ...args: string[]) => repo.cli(["allow", ...args]);

async function blockedOn(files: Record<string, string>, repo = newRepo()) {
  repo.stage(files);
  const { message } = await judgeIndex(repo);
  return { repo, message, fingerprint: fingerprintIn(message) };
}

test("a block gives the fix and then one command, which excuses that finding alone until it is removed", async () => {
  const secret = fake.github();
  const { repo, message, fingerprint } = await blockedOn({ "a.js": leakLine(secret), "b.js": leakLine() });
  expect(message).toMatch(/Take the secret out.*for a person to decide.*\n +commitbrief allow \w+ --reason "[^"]+"$/s);
  expect(message).not.toMatch(/no-verify|commitbrief-ignore|SKIP|baseline/);

  expect(await allow(repo, fingerprint, "--reason", `revoked: ${secret} # "old"`)).toMatchObject({ status: 0 });
  expect(repeatsSecret(repo.read(ALLOWED), secret)).toBe(false);
  expect((await judgeIndex(repo)).message).toMatch(/adds 1 secret\.\s+b\.js:1/);
  repo.stage({ "b.js": "" });
  repo.git("add", "--all");
  expect(await judgeIndex(repo)).toMatchObject({
    ...PASS,
    message: expect.stringContaining("by allowed.yml (a.js:1)"),
  });

  const { excused } = JSON.parse((await repo.cli(["leaks", "--staged", "--json", "--show-excused"])).stdout);
  expect(excused).toEqual([
    { file: "a.js", line: 1, fingerprint, by: "allowed.yml", reason: 'revoked: [REDACTED] # "old"' },
  ]);
  expect((await allow(repo, "--remove", fingerprint)).status).toBe(0);
  expect(await judgeIndex(repo)).toMatchObject(blockNaming("a.js:1"));
});

test("a password that the reason repeats is masked, although it has no shape of its own", async () => {
  const password = ["Tr0ub", "4dor&3x", "Kq9"].join("");
  const { repo, fingerprint } = await blockedOn({ "db.py": `password = "${password}"\n` });
  await allow(repo, fingerprint, "--reason", `"${password}" is for the local database`);
  expect(repo.read(ALLOWED)).toContain("is for the local");
  expect(repo.read(ALLOWED)).not.toContain(password);
});

test.for([[], ["--personal"]])("an entry holds through its last day, then blocks and says why %j", async (flags) => {
  const { repo, fingerprint } = await blockedOn({ "a.js": leakLine() });
  await allow(
    repo,
    fingerprint,
    "--reason",
    "for now",
    "--until",
    new Date(Date.now() + 60_000).toJSON().slice(0, 10),
    ...flags,
  );
  expect(await judgeIndex(repo)).toMatchObject(PASS);
  expect(repo.exists(ALLOWED)).toBe(flags.length === 0);
  await allow(repo, fingerprint, "--reason", "for now", "--until", "2020-02-29", ...flags);
  expect(await judgeIndex(repo)).toMatchObject(blockNaming("expired after 2020-02-29"));
  expect((await repo.cli(["review", "--provider", "none"])).stderr).toContain("expired after 2020-02-29");
});

test("what two branches allow merges without a conflict, also when both create the file", async () => {
  const repo = newRepo();
  for (const [branch, fingerprint] of Object.entries({ one: A, two: B })) {
    repo.git("switch", "--quiet", "--create", branch, "main");
    await allow(repo, fingerprint, "--reason", `from ${branch}`);
    repo.git("add", "--all");
    repo.git("commit", "--quiet", "-m", branch);
  }
  repo.git("merge", "--quiet", "--no-edit", "one");
  const { exceptions } = JSON.parse((await allow(repo, "--list", "--json")).stdout);
  expect(exceptions.map(({ fingerprint }) => fingerprint).sort()).toEqual([A, B]);
});

test("a file that a person has edited keeps its comments, its order and its line ends", async () => {
  const repo = newRepo();
  const text = `\ufeff# Ours\n\n# ask Sam\n- fingerprint: "${A}"\n  reason: one\n  until: 2999-01-01\n- { fingerprint: "${C}", reason: three }\n`;
  repo.write({ [ALLOWED]: text.replaceAll("\n", "\r\n") });
  await allow(repo, B, "--reason", "two");
  expect(repo.read(ALLOWED)).toMatch(/^# Ours\r\n\r\n# ask Sam\r\n.*one.*2999-01-01.*two.*three.*\r\n$/s);
  await allow(repo, "--remove", A, B, C);
  expect(repo.read(ALLOWED)).toMatch(/^# Ours\s+$/);
});

test.for([
  [[A], "needs a reason"],
  [[A, "--reason", " "], "needs a reason"],
  [["--reason", "why"], "Name the finding"],
  [[A, "--reason", "two", "words"], "Argument 2 is no fingerprint"],
  [[A, "--reason", "why", "--until", "2030-02-30"], "Give a day"],
  [["--remove", A], "nothing was removed"],
  [["--list", A], "takes no fingerprint"],
] as const)("allow %j is refused", async ([args, cause]) => {
  const repo = newRepo();
  expect(await allow(repo, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(repo.exists(ALLOWED)).toBe(false);
});

test("a broken file stops the hook with its line, and is not overwritten", async () => {
  const text = `- { fingerprint: "${A}", reason: fine }\n- { fingerprint: "${B}" }\n`;
  const repo = newRepo();
  repo.stage({ "a.js": leakLine(), [ALLOWED]: text });
  await expect(judgeIndex(repo)).rejects.toThrow(/allowed.yml:2: this entry must have a fingerprint and a reason/);
  expect((await allow(repo, C, "--reason", "why")).status).toBe(2);
  expect(repo.read(ALLOWED)).toBe(text);
});

test("one of two review findings is excused, for the review and for the stored findings", async () => {
  const repo = newRepo();
  const found = (evidence: string) => ({ severity: "critical", rule_id: "sec.injection", title: evidence, evidence });
  await useModel(repo, () => findingsReply(found("eval(fixed);"), { ...found("query(input);"), line: 2 }));
  repo.stage({ "app.js": "eval(fixed);\nquery(input);\n" });
  const [falseAlarm] = JSON.parse((await repo.cli(["review", "--json"])).stdout).findings;
  await allow(repo, falseAlarm.fingerprint, "--reason", "a constant");
  expect(repo.read(ALLOWED)).toContain('file: "app.js", rule_id: "sec.injection"');
  for (const command of [["review"], ["guard"], ["guard", "--cached"]]) {
    expect(JSON.parse((await repo.cli([...command, "--json", "--show-excused"])).stdout)).toMatchObject({
      findings: [{ line: 2 }],
      excused: [{ line: 1, by: "allowed.yml", reason: "a constant" }],
    });
  }
});

test("a push says when the exception is not in what it sends", async () => {
  const repo = newRepoWithOrigin();
  repo.seed({ "a.js": leakLine() });
  await allow(repo, fingerprintIn((await judgePush(repo, "origin", "main")).message), "--reason", "revoked");
  expect(await judgePush(repo, "origin", "main")).toMatchObject({
    ...PASS,
    message: expect.stringContaining("CI will block"),
  });
  repo.seed({ [ALLOWED]: repo.read(ALLOWED) });
  expect(await judgePush(repo, "origin", "main")).toMatchObject({
    ...PASS,
    message: expect.not.stringContaining("CI"),
  });
});

test("on a terminal, the person picks from the last block and types a reason", async (context) => {
  needPrograms(context, "script");
  const { repo } = await blockedOn({ "a.js": leakLine(), "b.js": leakLine() });
  const command = `stty cols 100 rows 30; "${process.execPath}" "${CLI}" allow`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], {
    cwd: repo.dir,
    env: { ...repo.box.env, TERM: "xterm" },
  });
  const steps = [
    ["b.js:1", "\x1b[B \r"],
    ["Why is it safe?", "a sample\r"],
  ];
  let screen = "";
  terminal.stdout.on("data", (chunk) => {
    screen += chunk;
    if (steps[0] && screen.includes(steps[0][0])) terminal.stdin.write(steps.shift()[1]);
  });
  expect(await new Promise((resolve) => terminal.on("close", resolve)), screen).toBe(0);
  expect(repo.read(ALLOWED)).toMatch(
    /\n- \{ fingerprint: "\w+", file: "b.js", rule_id: "[^"]+", reason: "a sample" \}\n$/,
  );
  expect(repo.read(ALLOWED)).not.toContain("a.js");
});
