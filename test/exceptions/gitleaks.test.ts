// A team's gitleaks files, as each entry point honours them.
import { expect, test } from "vitest";
import { patternsFor } from "../../src/leaks/custom/gitleaks-ids.ts";
import { blockNaming, judgeIndex, judgePush, PASS } from "../gate/verdicts.ts";
import { type Files, newRepo, newRepoWithOrigin } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";

const CONFIG = ".gitleaks.toml";
const EXTENDS = "[extend]\nuseDefault = true\n";
const RULES = `
[[rules]]
id = "acme-token"
regex = '''\\bacme_(?i)([[:alnum:]]{6})\\b'''
keywords = ["ACME_"]

[[rules]]
id = "vault-file"
path = '''\\.vault$'''
`;
const TOKEN = "use acme_Q7zP4m here\n";

function judge(files: Files) {
  const repo = newRepo();
  repo.stage(files);
  return judgeIndex(repo);
}

test("custom and path-only rules block in the hooks, leaks, review and guard", async () => {
  const repo = newRepoWithOrigin();
  repo.seed({ [CONFIG]: RULES });
  repo.stage({ "a.txt": TOKEN, "b.vault": "plain\n" });
  expect((await judgeIndex(repo)).message).toMatch(/a\.txt:1 +acme-token.*\n +b\.vault:1 +vault-file/);
  for (const command of ["leaks --staged", "review --provider none", "guard --provider none"]) {
    const { status, stdout } = await repo.cli([...command.split(" "), "--json"]);
    expect([status, JSON.parse(stdout).findings], command).toMatchObject([1, [{ file: "a.txt" }, { file: "b.vault" }]]);
    expect(stdout).not.toContain("Q7zP4m");
  }
  repo.git("commit", "--quiet", "-m", "change");
  expect(await judgePush(repo, "origin", "main")).toMatchObject(blockNaming("it adds 2 secrets"));
});

test("guard.gitleaks: false turns both files off", async () => {
  const off = { ".commitbriefrc.yml": "guard: { gitleaks: false }" };
  expect(await judge({ ...off, [CONFIG]: RULES, "a.txt": TOKEN })).toMatchObject(PASS);
  const ignored = { ".gitleaksignore": "a.js:github-pat:1\n", "a.js": leakLine() };
  expect(await judge(ignored)).toMatchObject(PASS);
  expect(await judge({ ...off, ...ignored })).toMatchObject(blockNaming("a.js:1"));
});

test.for([
  ["disabledRules", `${EXTENDS}disabledRules = ["github-pat"]`],
  ["the rule's allowlist", `${EXTENDS}[[rules]]\nid = "github-pat"\n[[rules.allowlists]]\npaths = ['\\.js$']`],
  ["targetRules", `${EXTENDS}[[allowlists]]\ntargetRules = ["github-pat"]\npaths = ['\\.js$']`],
])("%s of a built-in rule excuses that vendor's secret, and no other's", async ([, config]) => {
  const { message } = await judge({ [CONFIG]: config, "a.js": leakLine(), "b.js": leakLine(fake.stripe()) });
  expect(message).toMatch(/adds 1 secret\.\s+b\.js:1/);
});

test.for([
  ["slack-webhook-url", ["Slack incoming webhook", "Slack workflow webhook"]],
  ["github-pat", ["GitHub classic personal token"]],
  ["gitlab-ptt", ["GitLab pipeline trigger token"]],
  ["new-relic-user-api-key", ["New Relic user key"]],
  ["private-key", expect.arrayContaining(["PEM private key"])],
  ["generic-api-key", ["Generic password", "Generic secret"]],
  ["aws-access-token", expect.arrayContaining(["AWS long-term access key id"])],
  ["curl-auth-header", []],
] as const)("the id %s stands for %j", ([id, patterns]) => {
  expect(patternsFor(id)).toEqual(patterns);
});

test("an ignore line for a built-in rule goes by file and line, and by its commit if it names one", async () => {
  const repo = newRepoWithOrigin();
  const commit = repo.seed({ "a.js": `\n${leakLine()}` });
  for (const [line, exitCode] of [
    ["a.js:any-built-in:2", 0],
    [`${commit}:a.js:github-pat:2`, 0],
    [`${"0".repeat(40)}:a.js:github-pat:2`, 1],
    ["a.js:github-pat:1", 1],
    ["b.js:github-pat:2", 1],
  ] as const) {
    repo.write({ ".gitleaksignore": `\ufeff# ours\r\n ${line}\r\n` });
    expect(await judgePush(repo, "origin", "main"), line).toMatchObject({ exitCode });
    expect(await repo.cli(["leaks"]), line).toMatchObject({ status: exitCode });
  }
});

test.for([
  ["[[rules]\n", /\.gitleaks\.toml:1: this is not valid TOML/],
  ["```toml\ntitle = 'a'\n```", /toml:1: .*code fence/],
  ["\ntitle =\u00a0'a'", /toml:2: .*no-break space/],
  ["[[rules]]\nregex = 'a'", /a rule has no id/],
  ["[[rules]]\nid = 'x'\nregex = '(?<=a)b'", /regex of rule "x" is not a valid regular expression/],
  ["[[rules]]\nid = 'x'\nregex = 'a'\nsecretGroup = 1", /is more than the regex has/],
  ["[extend]\npath = 'gone.toml'", /gone\.toml, which is missing/],
] as const)("%j stops the hook with its cause", async ([config, cause]) => {
  await expect(judge({ [CONFIG]: config })).rejects.toThrow(cause);
});

test("an expression that would backtrack for ever gives its result", async () => {
  const files = { [CONFIG]: "[[rules]]\nid = 'nested'\nregex = '(a+)+b'", "a.txt": `b${"a".repeat(5000)}\naab\n` };
  expect(await judge(files)).toMatchObject(blockNaming("a.txt:2"));
});

test("a fingerprint in allowed.yml is no match for a rule, or allowing one finding would add another", async () => {
  const hex = "0123456789abcdef";
  const { message } = await judge({
    [CONFIG]: "[[rules]]\nid = 'hex'\nregex = '[a-f0-9]{16}'",
    ".commitbrief/allowed.yml": `- { fingerprint: "${hex}", reason: old }`,
    "a.txt": hex,
  });
  expect(message).toMatch(/adds 1 secret\.\s+a\.txt:1/);
});

test("a rule that is required twice may be within either distance", async () => {
  const config = `rules = [
    { id = "key", regex = 'key_\\d', required = [{ id = "user", withinLines = 0 }, { id = "user", withinLines = 1 }] },
    { id = "user", regex = 'user_\\d', skipReport = true },
  ]`;
  const { message } = await judge({ [CONFIG]: config, "a.txt": "user_1\nkey_2\nkey_3\n" });
  expect(message).toMatch(/adds 1 secret\.\s+a\.txt:2/);
});

test("doctor says what is taken over and what is not", async () => {
  const repo = newRepo();
  repo.write({
    [CONFIG]: `[extend]\npath = "ci/base.toml"\ndisabledRules = ["github-pat", "curl-auth-header"]\n${RULES}`,
    "ci/base.toml": "[extend]\npath = '../outside.toml'\n[[rules]]\nid = 'base'\nregex = 'b'\nregx = 'c'",
  });
  const { stdout } = await repo.cli(["doctor"]);
  for (const sentence of [
    ".gitleaks.toml, ci/base.toml: 3 rules",
    'applies to "GitHub classic personal token"',
    '"curl-auth-header" is not taken over',
    "leads out of the repository",
    'the key "regx" is unknown',
  ]) {
    expect(stdout).toContain(sentence);
  }
});
