import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { review } from "../../src/review/review.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { BUG, bugAt, requestIn, reviewIn } from "./support.ts";

function storedText(repo: Place) {
  const entries = fs.readdirSync(repo.path(".git/commitbrief"), { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? repo.read(`${entry.parentPath}/${entry.name}`) : [])).join();
}

test("no secret is sent, stored or shown, wherever it is", async () => {
  const [added, removed, context, rule, name, author, replied] = Array.from({ length: 7 }, fake.github);
  const repo = newRepo();
  repo.seed({ "app.js": leakLine(context) + leakLine(removed), [`${name}.lock/yarn.lock`]: "" });
  repo.stage({
    "app.js": `${leakLine(context)}${BUG} ${leakLine(added)}`,
    [`${name}.js`]: "x();\n",
    [`${name}.png`]: "x",
  });
  repo.git("commit", "-qm", "change", "--author", `${author} <a@example.com>`);
  repo.write({ "COMMITBRIEF.md": `Our token is ${rule}\n` });
  const escaped = bugAt({ line: 1, line_end: 2, title: "T", description: `It has ${replied}` }).replace(
    "ghp_",
    "\\u0067hp_",
  );
  const model = await useModel(repo, `Found ${replied}`, escaped, '{"verdicts":[]}');

  const report = await reviewIn(repo, { commits: { maxCommits: 1 }, allowSecrets: true, verify: true });
  expect(report.findings).toMatchObject([{ line: 2, snippet: expect.stringContaining(BUG) }]);
  expect(model.requests).toHaveLength(3);
  const everything = JSON.stringify(report) + storedText(repo) + model.requests.map(({ raw }) => raw).join();
  expect(
    [added, removed, context, rule, name, author, replied].map((secret) => repeatsSecret(everything, secret)),
  ).toEqual(Array(7).fill(false));
});

test("a degraded reply is masked", async () => {
  const repo = newRepo();
  const secret = fake.github();
  repo.stage({ "a.js": "a();\n" });
  await useModel(repo, `I remember ${secret}`);
  expect((await reviewIn(repo)).content).toMatch(/^I remember (?!ghp_)/);
});

const pem = fake.pem();
const pemBody = pem.replace(/^-----BEGIN.*\n/, "");

test.for([
  ["lies outside the hunk", pem, `${pem}note\n`, "-U2"],
  ["was removed", pem, pemBody, "-U9"],
  ["was removed with the whole key", pem, "gone\n", "-U9"],
])("a key's body is masked when its header %s", async ([, before, after, context]) => {
  const repo = newRepo();
  repo.seed({ "key.txt": before });
  repo.stage({ "key.txt": after });
  const model = await useModel(repo);
  await reviewIn(repo, { scope: { kind: "diff", args: ["--cached", context] }, allowSecrets: true });
  expect(repeatsSecret(model.requests[0].user, pem)).toBe(false);
});

test("in a supplied patch, the whole file shows what a removed line was", async () => {
  const repo = newRepo();
  const model = await useModel(repo);
  const [header, first, second, ...rest] = pem.split("\n");
  const patch = { diff: `@@ -3 +2,0 @@\n-${second}`, after: [header, first, ...rest].join("\n") };
  await reviewIn(repo, {
    scope: { kind: "patches", patches: [{ path: "key.txt", status: "modified", ...patch }] },
    allowSecrets: true,
  });
  expect(repeatsSecret(model.requests[0].user, pem)).toBe(false);
});

test("a value that is a secret in one place is masked in the others", async () => {
  const repo = newRepo();
  const value = fake.aws().slice(4);
  const model = await useModel(repo);
  model.configure(repo, { guard: { secret_patterns: [{ name: "Internal", regex: "(?<=internal=)[A-Z2-7]{16}" }] } });
  repo.stage({ "a.ini": `internal=${value}\n`, "b.js": `login("${value}");\n` });
  await reviewIn(repo, { allowSecrets: true });
  expect(repeatsSecret(model.requests[0].raw, value)).toBe(false);
});

test("only a secret in added lines stops the review", async () => {
  const repo = newRepo();
  const model = await useModel(repo);
  repo.seed({ "old.js": leakLine() });
  repo.stage({ "old.js": `${repo.read("old.js")}more();\n` });
  await reviewIn(repo);

  repo.stage({ "new.js": filler(2) + leakLine() });
  const stop = await review(await requestIn(repo));
  expect(stop.kind).toBe("stopped");
  expect(stop.report.findings).toMatchObject([{ file: "new.js", line: 3 }]);
  expect((await review(await requestIn(repo, { provider: "none" }))).kind).toBe("stopped");
  expect(model.requests).toHaveLength(1);
});

test.for([
  ["a comment", "// commitbrief-ignore: revoked\n", {}],
  ["an allowance", "", { guard: { secret_allow: [{ path: "new.js" }] } }],
  ["secret_scan: false", "", { guard: { secret_scan: false } }],
] as const)("%s lets the review go on, with the secret masked", async ([, comment, config]) => {
  const repo = newRepo();
  const secret = fake.github();
  const model = (await useModel(repo, findingsReply())).configure(repo, config);
  repo.stage({ "new.js": comment + leakLine(secret) });
  await reviewIn(repo);
  expect(repeatsSecret(model.requests[0].raw, secret)).toBe(false);
});

const randomText = (length: number) => randomBytes(length).toString("base64").replace(/\W/g, "x").slice(0, length);

test("a doubtful value is masked in the other files too, unless it is a plain word", async () => {
  const repo = newRepo();
  const value = `${randomText(8)}7Qz4${randomText(8)}`;
  const model = await useModel(repo);
  repo.stage({
    ".env.example": `DB_PASSWORD=${value}\nPG_PASSWORD=postgres\n`,
    "a.js": `open("postgres", "${value}");\n`,
  });
  await reviewIn(repo);
  expect(model.requests[0].user).toContain('open("postgres", "[REDACTED]");');
  expect(repeatsSecret(model.requests[0].raw, value)).toBe(false);
});

test("secrets of any length and number are masked", async () => {
  const repo = newRepo();
  const model = await useModel(repo);
  const values = [randomText(60_000), ...Array.from({ length: 3000 }, () => randomText(24))];
  model.configure(repo, { guard: { secret_patterns: [{ name: "Internal", regex: "internal-[A-Za-z0-9]+" }] } });
  repo.seed({ "old.txt": `${values.map((value) => `internal-${value}\n`).join("")}end\n` });
  repo.stage({ "old.txt": `${repo.read("old.txt")}more\n` });
  expect((await reviewIn(repo)).meta.coverage?.files).toBe(1);
  expect(repeatsSecret(model.requests[0].raw, values.at(-1))).toBe(false);
});

test("an error repeats no value that is a secret only by its place in the change", async () => {
  const repo = newRepo();
  const value = `${randomText(8)}7Qz4${randomText(8)}`;
  repo.seed({ ".env": `DB_PASSWORD=${value}\n` });
  repo.stage({ ".env": `DB_PASSWORD=${value}\nA=1\n` });
  await useModel(repo);
  const error = await reviewIn(repo, { connect: () => Promise.reject(new SyntaxError(`Bad /${value}/`)) }).catch(
    (thrown) => thrown,
  );
  expect(error.message).toBe("Bad /[REDACTED]/");
  expect(error.stack).not.toContain(value);
});
