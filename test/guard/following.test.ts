// Which stored findings apply after an edit, and which later reviews can clear them.
import fs from "node:fs";
import { expect, test } from "vitest";
import { blockingInWorkTree } from "../../src/guard/work-tree.ts";
import { reviewIn } from "../review/support.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { judged, vigilant } from "./support.ts";

const BASE = filler(60);
const insert = (text: string, line: string, above = "const value20 ") => text.replace(above, `${line}\n$&`);
const WITH_BUG = insert(BASE, "run(BUG);");
const diff = (...args: string[]) => ({ scope: { kind: "diff", args } }) as const;
const AGAIN = { cache: "refresh" } as const;

async function state(repo: Place) {
  const { findings, stale } = await judged(repo);
  const place = ({ file, line }) => `${file}:${line}`;
  return [...findings.map(place), ...stale.map((finding) => `stale ${place(finding)}`)];
}

/** `files` are staged and reviewed. From then on the model finds nothing. */
async function reviewed(files: Record<string, string> = { "app.js": WITH_BUG }, base = {}, script = vigilant()) {
  const repo = newRepoWithOrigin();
  repo.seed({ "app.js": BASE, ...base });
  repo.git("push", "--quiet", "origin", "main");
  const model = await useModel(repo, script);
  repo.stage(files);
  await reviewIn(repo);
  model.reply(findingsReply());
  return { repo, model };
}

test("a finding applies, goes stale, goes, and comes back with its code", async () => {
  const { repo } = await reviewed();
  for (const [text, expected] of [
    [`// A header.\n${WITH_BUG}`, ["app.js:22"]],
    [insert(WITH_BUG, "check();"), ["stale app.js:21"]],
    [WITH_BUG.replace("BUG", "safe"), []],
    [WITH_BUG.replaceAll("\n", "\r\n"), ["app.js:21"]],
    [Buffer.from(`\ufeff${WITH_BUG}`, "utf16le"), ["app.js:21"]],
  ] as const) {
    repo.stage({ "app.js": text });
    expect(await state(repo)).toEqual(expected);
  }
});

test("it follows a new file through a rename that git cannot see, but not into a copy", async () => {
  const { repo } = await reviewed({ "new.js": WITH_BUG });
  repo.stage({ "copy.js": WITH_BUG });
  expect(await state(repo)).toEqual(["new.js:21"]);
  repo.stage({ "copy.js": null, "new.js": null, "lib/moved.ts": `// A header.\n${WITH_BUG}` });
  expect(await state(repo)).toEqual(["lib/moved.ts:22"]);
});

test("it needs no blob: that of an unstaged review was never written", async () => {
  const { repo, model } = await reviewed({ "other.js": "other();\n" });
  model.reply(vigilant());
  repo.write({ "app.js": WITH_BUG });
  await reviewIn(repo, { scope: { kind: "unstaged" } });
  repo.stage({ "app.js": `${WITH_BUG}more();\n` });
  expect(await state(repo)).toEqual(["app.js:21"]);
});

test("a finding on a line with a secret is followed, and the store holds no part of the secret", async () => {
  const line = `${leakLine().trim()} run(BUG);`;
  const { repo, model } = await reviewed({ "other.js": "other();\n" });
  model.reply(vigilant());
  repo.stage({ "app.js": insert(BASE, line) });
  await reviewIn(repo, { allowSecrets: true });
  repo.stage({ "app.js": `// A header.\n${insert(BASE, line)}` });
  expect(await state(repo)).toEqual(["app.js:22"]);

  const store = repo.at(".git/commitbrief");
  const names = fs
    .readdirSync(store.dir, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"));
  const [secret] = line.match(/\w{16,}/) ?? [];
  expect(names.map((name) => store.read(name)).join()).not.toContain(secret?.slice(-12));
});

test("a finding about removed code applies while the code stays removed", async () => {
  const guarded = insert(BASE, "checkAuth(KEEP);");
  const { repo } = await reviewed({ "app.js": BASE }, { "app.js": guarded });
  repo.stage({ "app.js": `// A header.\n${BASE}` });
  expect(await state(repo)).toEqual(["app.js:22"]);
  repo.stage({ "app.js": `// A header.\n${guarded}` });
  expect(await state(repo)).toEqual([]);
  repo.stage({ "app.js": BASE });
  await reviewIn(repo, AGAIN);
  expect(await state(repo)).toEqual([]);
});

test("only a review that shows the lines as changed clears a finding", async () => {
  const { repo } = await reviewed();
  repo.git("commit", "-m", "the bug");
  // Near enough to show the faulty line as context.
  repo.stage({ "app.js": insert(WITH_BUG, "other();", "const value27 ") });
  await reviewIn(repo);
  await reviewIn(repo, AGAIN);
  expect(await state(repo)).toEqual(["app.js:21"]);
  await reviewIn(repo, diff("--cached", "origin/main"));
  expect(await state(repo)).toEqual([]);
});

test("a review that hides changed lines neither clears their finding nor covers the file", async () => {
  const indented = insert(BASE, "  run(BUG);");
  const { repo } = await reviewed({ "app.js": `${WITH_BUG}more();\n` }, { "app.js": indented });
  await reviewIn(repo, diff("--cached", "-w"));
  expect(await state(repo)).toEqual(["app.js:21"]);
  repo.stage({ "app.js": `${WITH_BUG}other();\n` });
  await reviewIn(repo, diff("--cached", "-w"));
  expect((await judged(repo)).coverage).toEqual({ files: 1, reviewed: 0 });
});

test("the replay of an older review clears nothing", async () => {
  const { repo, model } = await reviewed(undefined, {}, () => findingsReply());
  model.reply(vigilant());
  await reviewIn(repo, { model: "stronger" });
  expect((await reviewIn(repo)).meta.cached).toBe(true);
  expect(await state(repo)).toEqual(["app.js:21"]);
});

test("a finding on an unchanged line goes stale with the change that caused it, and a new review can clear it", async () => {
  const onContext = () => findingsReply({ severity: "critical", line: 30, evidence: "const value28 = 28;" });
  const { repo } = await reviewed(undefined, {}, onContext);
  repo.stage({ "app.js": WITH_BUG.replace("BUG", "safe") });
  expect(await state(repo)).toEqual(["stale app.js:30"]);
  repo.stage({ "app.js": WITH_BUG });
  await reviewIn(repo, AGAIN);
  expect(await state(repo)).toEqual([]);
});

test("a review of a fix beside it ends the stale finding, which still applies to the unfixed code", async () => {
  const { repo } = await reviewed();
  repo.stage({ "app.js": insert(WITH_BUG, "check();") });
  await reviewIn(repo);
  expect(await state(repo)).toEqual([]);
  repo.stage({ "app.js": `${WITH_BUG}more();\n` });
  expect(await state(repo)).toEqual(["app.js:21"]);
});

test("a change to the code that its proof rests on makes a finding stale; a move of that code does not", async () => {
  const library = insert(filler(60, "other"), "async function run() {}", "const other20 ");
  const related = [{ file: "lib.js", line: 21, evidence: "async function run() {}" }];
  const { repo } = await reviewed(undefined, { "lib.js": library }, vigilant({ related }));
  const fixed = library.replace("async ", "");
  repo.write({ "lib.js": fixed });
  expect(await state(repo)).toEqual(["app.js:21"]);
  repo.stage({ "lib.js": null, "moved.js": `// A header.\n${library}` });
  expect((await judged(repo)).findings).toMatchObject([{ related: [{ file: "moved.js", line: 22 }] }]);
  repo.stage({ "lib.js": fixed, "moved.js": null });
  expect(await state(repo)).toEqual(["stale app.js:21"]);
  repo.git("commit", "-m", "the fix", "lib.js");
  expect(await state(repo)).toEqual(["stale app.js:21"]);
});

test("an agent's own reply adds findings, but clears no model's and covers nothing", async () => {
  const { repo } = await reviewed();
  const reply = async (...findings: Record<string, unknown>[]) => {
    const { id } = JSON.parse((await repo.cli(["review", "--show-prompt", "--json"])).stdout);
    const input = JSON.stringify({ id, ...JSON.parse(findingsReply(...findings)) });
    expect((await repo.cli(["review", "--reply", "-"], { input })).status).toBe(0);
  };
  repo.stage({ "new.js": "risky();\n" });
  await reply({ file: "new.js", evidence: "risky();" }, { line: 21, evidence: "run(BUG);", severity: "low" });
  const { findings, coverage } = await judged(repo);
  expect(findings.map(({ file, severity }) => `${file} ${severity}`)).toEqual(["app.js critical", "new.js high"]);
  expect(coverage).toEqual({ files: 2, reviewed: 1 });
  await reply();
  expect(await state(repo)).toEqual(["app.js:21"]);
});

test("the work tree is blocked by what is in it now, committed or not, until that is pushed or fixed", async () => {
  const { repo } = await reviewed();
  const blocking = async () => (await blockingInWorkTree(await repo.open())).map(({ line }) => line);
  repo.git("commit", "-m", "the bug");
  repo.write({ "app.js": `// A header.\n${WITH_BUG}` });
  expect(await blocking()).toEqual([22]);
  repo.write({ "app.js": WITH_BUG.replace("BUG", "safe") });
  expect(await blocking()).toEqual([]);
  repo.git("checkout", "app.js");
  expect(await blocking()).toEqual([21]);
  repo.git("push", "--quiet", "origin", "main");
  expect(await blocking()).toEqual([]);
});
