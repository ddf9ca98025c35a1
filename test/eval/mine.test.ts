// Mining a repository's history for regressions, and scoring a model on them.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { mine } from "../../eval/mine.ts";
import { causesNamedIn } from "../../eval/named-cause.ts";
import { findingsReply, startModelServer, toolCall } from "../support/model-server.ts";
import { filler, newRepo, PROJECT } from "../support/sandbox.ts";

const ID = "0123abc".repeat(2);

test.for([
  [`net: mend the retry\n\nFixes: ${ID} ("net: retry")`, [ID]],
  [`Fix the cache\n\nRegression from ${ID.toUpperCase()}`, [ID]],
  [`fix: a crash that was introduced\nin commit ${ID}.`, [ID]],
  ["fix(css): order (#90)\n\nThis regressed in #41.", ["#41"]],
  ["Fix the regression caused by PR #41", ["#41"]],
  ["Fix it. Broken by https://forge.example/team/app/pull/41", ["#41"]],
  [`Fix it. The bug was introduced by https://forge.example/team/app/commit/${ID}`, [ID]],
  ["Fixes: #41", []],
  [`Document the option introduced in ${ID}`, []],
  [`Fix a typo, see ${ID}`, []],
] as const)("%j blames %j", ([message, causes]) => expect(causesNamedIn(message)).toEqual(causes));

const BUG = "const last = items[items.length];";

/** A regression on line 21 of a file that is renamed and grows before the fix, among commits of every other kind. */
function history() {
  const repo = newRepo();
  repo.seed({ "list.js": filler(40) }, "Add the list");
  const cause = repo.seed({ "list.js": filler(40).replace("const value20 = 20;", BUG) }, "Take the last item (#7)");
  const followedUp = repo.seed({ "b.js": "b();\n" }, "Add b");
  const elsewhere = repo.seed({ "c.js": "c();\n" }, "Add c");
  repo.seed({ "notes.md": "Notes\n" }, `Follow up on ${followedUp}`);
  repo.seed(
    { "list.js": null, "items.js": filler(8, "more") + repo.read("list.js") },
    `Rename the list, as in ${cause}`,
  );
  repo.seed({ "items.js": repo.read("items.js").replace("length]", "length - 1]") }, "Fix the regression from #7");
  repo.seed({ "app.js": "mended();\n" }, `Fixes: ${elsewhere}`);
  return { repo, cause, followedUp, elsewhere };
}

test("a cause is labelled with the lines that its fix changed, and no doubted commit is presumed clean", async () => {
  const { repo, cause } = history();
  const { cases, leftOut } = await mine(await repo.open(), 30);
  expect(leftOut).toBe(1);
  expect(cases).toMatchObject([
    { clean: false, commit: { id: cause }, expected: [{ file: "list.js", line: 21 }] },
    { clean: true, commit: { message: expect.stringMatching(/^(Add|Rename) the list/) } },
  ]);
});

test("the command runs them with explore and resumes, or exports and scores them, and shows the model no fix", async () => {
  const { repo } = history();
  const work = repo.box.root.at("work");
  work.write({ empty: "" });
  fs.symlinkSync(path.join(PROJECT, "node_modules"), work.path("node_modules"));
  const answer = (user: string) =>
    user.includes(`+21| ${BUG}`) ? findingsReply({ file: "list.js", line: 21, evidence: BUG }) : findingsReply();
  const server = (await startModelServer()).configure(work);
  server.reply(({ user, raw }) =>
    raw.includes('"role":"tool"') ? answer(user) : toolCall("search", { pattern: "items" }),
  );
  const script = ["scripts/run.mjs", "eval/main.ts"].map((file) => path.join(PROJECT, file));
  const run = (...flags: string[]) => work.runAsync(process.execPath, [...script, "mine", repo.dir, ...flags]);
  const PERFECT = /recall +1\.00 +1\/1.*false blocks +0\.00 +0\/1.*proxy/s;

  const live = ["--provider", server.provider, "--context", "explore", "--yes"];
  expect((await run(...live)).output).toMatch(PERFECT);
  expect((await run(...live)).output).toMatch(PERFECT);
  expect(server.requests).toHaveLength(4);
  expect(server.requests.map(({ raw }) => raw).join()).not.toMatch(/length - 1|regression from/);

  await run("--export", "out");
  for (const file of fs.readdirSync(work.path("out/prompts"))) {
    work.write({
      [`out/replies/1/${file.replace(".json", ".txt")}`]: answer(JSON.parse(work.read(`out/prompts/${file}`)).user),
    });
  }
  expect((await run("--score", "out")).output).toMatch(PERFECT);
});
