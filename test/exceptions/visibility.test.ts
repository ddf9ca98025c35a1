// Every exception can be seen, and the hooks and CI judge it alike.
import { expect, test } from "vitest";
import { blockNaming, judgeIndex, judgePush, PASS } from "../gate/verdicts.ts";
import { newRepo, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";

const POLICY = ".commitbrief/policy.yml";
const commented = (comment: string, line = leakLine()) => `${line.trimEnd()} ${comment}\n`;
const json = async (repo: Place, ...args: string[]) => JSON.parse((await repo.cli(args)).stdout);

test.for([
  ["allow", "// commitbrief-ignore", true],
  ["with-reason", "// commitbrief-ignore", false],
  ["with-reason", "/* commitbrief-ignore: - */ more();", false],
  ["with-reason", "// commitbrief-ignore: gitleaks:allow", false],
  ["with-reason", "// gitleaks:allow", false],
  ["with-reason", "// gitleaks:allow revoked in May", true],
  ["with-reason", "// commitbrief-ignore: 已撤销", true],
  ["never", "// commitbrief-ignore: revoked", false],
  ["never", "# pragma: allowlist secret", false],
] as const)("under ignore_comments: %s, %j counts: %s", async ([setting, comment, counts]) => {
  const repo = newRepo();
  repo.stage({ [POLICY]: `ignore_comments: ${setting}`, "a.js": commented(comment) });
  expect(await judgeIndex(repo)).toMatchObject(counts ? PASS : blockNaming(`ignore_comments: ${setting}`));
});

const line = leakLine();
const excusedAbove = `// commitbrief-ignore: revoked\n${line}`;
const padding = "const a = 1;\nconst b = 2;\n".repeat(20);

test.for([
  ["a comment is put above it", [{ "a.js": line }, { "a.js": excusedAbove }], 0],
  ["a comment is put on its line", [{ "a.js": line }, { "a.js": commented("// gitleaks:allow", line) }], 0],
  [
    "its file is renamed and gets a comment",
    [{ "a.js": padding + line }, { "a.js": null, "b.js": padding + excusedAbove }],
    0,
  ],
  ["its comment is taken away", [{ "a.js": excusedAbove }, { "a.js": line }], 1],
  [
    "only one of two copies gets a comment",
    [{ "a.js": `${line}\n${line}` }, { "a.js": `${excusedAbove}\n${line}` }],
    1,
  ],
  ["a copy in another file has a comment", [{ "a.js": line }, { "a.js": "", "b.js": excusedAbove }], 1],
  ["it is deleted", [{ "a.js": line }, { "a.js": "// commitbrief-ignore: gone\n" }], 1],
] as const)("the push hook and CI agree on a secret when, a commit later, %s", async ([, commits, exitCode]) => {
  const repo = newRepoWithOrigin();
  for (const files of commits) repo.seed(files);
  expect(await judgePush(repo, "origin", "main")).toMatchObject({ exitCode });
  expect(await repo.cli(["leaks", "--no-worktree", "origin/main..HEAD"])).toMatchObject({ status: exitCode });
});

function branchWithExceptions() {
  const secret = fake.github();
  const repo = newRepoWithOrigin();
  const old = commented("// commitbrief-ignore: from before");
  repo.seed({ "old.js": old, ".gitleaksignore": "old.txt:jwt:1\n" });
  repo.git("branch", "base");
  repo.seed({
    "old.js": `// moved down\n\n  ${old}`,
    "bare.js": commented("// commitbrief-ignore"),
    "told.js": commented(`// commitbrief-ignore: ${secret} is revoked \x1b[2J`, leakLine(secret)),
    ".gitleaksignore": "old.txt:jwt:1\nnew.txt:jwt:2\n",
    ".gitleaks.toml": "[allowlist]\ndescription = 'samples'\npaths = ['^samples/']\n",
    ".commitbriefrc.yml": "guard: { secret_allow: [{ path: 'keys/**', reason: throwaway }] }",
    ".commitbrief/allowed.yml": `- { fingerprint: "${"a".repeat(16)}", file: x.js, reason: lapsed, until: 2020-01-01 }`,
  });
  return { repo, secret };
}

const ADDED = [
  "bare.js:1: ignore comment, with no reason",
  "told.js:1: ignore comment: [REDACTED] is revoked",
  ".gitleaksignore: new.txt:jwt:2",
  ".gitleaks.toml: every rule: paths ^samples/: samples",
  ".commitbriefrc.yml: every secret in keys/**: throwaway",
  "until 2020-01-01: lapsed (no effect: expired)",
];

test.for([
  "leaks --no-worktree base..HEAD",
  "review base...HEAD --provider none",
  "guard --diff base...HEAD --provider none",
])("%s lists the exceptions that the change adds, and no older one", async (command) => {
  const { repo, secret } = branchWithExceptions();
  const { status, stdout } = await repo.cli(command.split(" "));
  expect(status).toBe(0);
  for (const text of ["This change adds 6 exceptions:", ...ADDED]) expect(stdout).toContain(text);
  expect(repeatsSecret(stdout, secret) || stdout.includes("\x1b")).toBe(false);
});

test("a comment that a later commit deletes with its secret is still listed", async () => {
  const repo = newRepoWithOrigin();
  repo.seed({ "a.js": commented("// commitbrief-ignore") });
  repo.seed({ "a.js": null });
  const { added_exceptions } = await json(repo, "leaks", "--no-worktree", "origin/main..", "--json");
  expect(added_exceptions).toMatchObject([{ by: "comment", file: "a.js", line: 1 }]);
});

test("a baseline that a change commits is listed, since it then counts in CI", async () => {
  const repo = newRepoWithOrigin();
  repo.seed({ ".commitbrief/baseline.json": `{ "findings": [{ "fingerprint": "${"a".repeat(16)}" }] }` });
  const { added_exceptions } = await json(repo, "leaks", "--no-worktree", "origin/main..", "--json");
  expect(added_exceptions).toMatchObject([{ by: "baseline", fingerprint: "a".repeat(16) }]);
});

test("allow --list names every source, and the comments that the policy does not count", async () => {
  const { repo } = branchWithExceptions();
  repo.write({ [POLICY]: "ignore_comments: with-reason" });
  await repo.cli(["allow", "b".repeat(16), "--personal", "--reason", "mine"]);
  const { stdout } = await repo.at(".commitbrief").cli(["allow", "--list"]);
  for (const text of [
    ...ADDED,
    "old.js:3",
    "old.txt:jwt:1",
    "baseline.json",
    "with no reason (no effect: its ignore",
  ]) {
    expect(stdout).toContain(text);
  }
  expect(stdout.trim().split("\n")).toHaveLength(9);
});

test("what was excused is listed on request, and is a suppression in SARIF", async () => {
  const repo = newRepo();
  repo.seed({
    "a.js": commented("// commitbrief-ignore: revoked"),
    "keys/b.js": leakLine(),
    "c.js": leakLine(),
    ".commitbriefrc.yml": "guard: { secret_allow: [{ path: keys/ }] }",
  });
  expect(await json(repo, "leaks", "--json")).not.toHaveProperty("excused");
  expect((await repo.cli(["leaks", "--show-excused"])).stdout).toMatch(
    /2 findings excused:\n +a\.js:1: .* by comment: revoked\n/,
  );

  const resultsOf = async (env = {}) =>
    JSON.parse((await repo.cli(["leaks", "--sarif"], { env })).stdout).runs[0].results;
  expect((await resultsOf()).map(({ suppressions }) => suppressions)).toMatchObject([
    undefined,
    [{ kind: "inSource", justification: "revoked" }],
    [{ kind: "external" }],
  ]);
  expect(await resultsOf({ GITHUB_ACTIONS: "true" })).toHaveLength(1);
});
