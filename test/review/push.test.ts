// Review on push, through real git and the installed hooks.
import { expect, test } from "vitest";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply, type Script, useModel } from "../support/model-server.ts";
import { filler, type Place } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { BUG, bugAt, PRICED, reviewIn, WITH_BUG } from "./support.ts";

const critical = ({ user }) =>
  user.includes(`| ${BUG}`) && !user.includes(`-| ${BUG}`) ? bugAt({ severity: "critical" }) : findingsReply();
const push = (repo: Place, ...refs: string[]) => repo.runAsync("git", ["push", "origin", ...refs]);

async function reviewedOnPush(script: Script, pre_push = {}, config = {}) {
  const repo = repoWithHooks();
  const model = await useModel(repo, script);
  model.configure(repo, { hooks: { pre_push: { review: true, ...pre_push } }, ...config }, PRICED);
  return { repo, model };
}

test("a push pays only for the changes that no stored review covers", async () => {
  const { repo, model } = await reviewedOnPush(critical);
  repo.stage({ "app.js": filler(11) });
  await reviewIn(repo);
  repo.seed({ "new.js": "fresh();\n", "yarn.lock": "x\n" });
  expect(await push(repo, "main")).toMatchObject({ status: 0, stderr: expect.stringContaining("reviewed 1 file") });
  expect(model.requests[1].user.match(/^=== \S+/gm)).toEqual(["=== new.js"]);
});

test("all of a new branch is reviewed, a repeated push makes no call, and the step can be skipped", async () => {
  const { repo, model } = await reviewedOnPush(critical);
  repo.git("checkout", "-qb", "topic");
  repo.seed({ "app.js": WITH_BUG, "doomed.js": "x\n" });
  repo.seed({ "later.js": "later();\n", "doomed.js": null });
  for (const _ of [1, 2]) {
    expect(await push(repo, "topic")).toMatchObject({ status: 1, stderr: expect.stringContaining("app.js:11") });
  }
  expect(
    (await repo.runAsync("git", ["push", "origin", "topic"], { env: { COMMITBRIEF_SKIP: "review" } })).status,
  ).toBe(0);
  expect(model.requests).toHaveLength(1);
});

test("two branches that change one file each get their own findings", async () => {
  const { repo } = await reviewedOnPush(critical);
  for (const branch of ["one", "two"]) {
    repo.git("checkout", "-qb", branch, "main");
    repo.seed({ "app.js": `${WITH_BUG}${branch}();\n` });
  }
  expect((await push(repo, "one", "two")).status).toBe(1);
  expect([(await push(repo, "one")).status, (await push(repo, "two")).status]).toEqual([1, 1]);
});

test.for([
  ["nothing", () => {}, 1],
  ["the rules", (repo) => repo.write({ "COMMITBRIEF.md": "Prices are in cents.\n" }), 2],
  [
    "the model",
    (repo, model) => model.configure(repo, { hooks: { pre_push: { review: true } } }, { model: "other" }),
    2,
  ],
] as const)("after a change of %s, a reviewed push has cost this many calls", async ([, change, calls]) => {
  const { repo, model } = await reviewedOnPush(critical);
  repo.stage({ "app.js": filler(11) });
  await reviewIn(repo);
  repo.git("commit", "-m", "change");
  change(repo, model);
  expect([(await push(repo, "main")).status, model.requests.length]).toEqual([0, calls]);
});

test("a stale finding has the model asked again, although a chain of reviews covers the file", async () => {
  const { repo, model } = await reviewedOnPush(critical);
  for (const [content, reply] of [
    [WITH_BUG, critical],
    [`${WITH_BUG}harmless();\n`, findingsReply()],
  ] as const) {
    model.reply(reply);
    repo.stage({ "app.js": content });
    await reviewIn(repo);
    repo.git("commit", "--no-verify", "-m", "change");
  }
  model.reply(critical);
  expect([(await push(repo, "main")).status, model.requests.length]).toEqual([1, 3]);
});

test.for(["related", "diff"])("with context %s, a file that was reviewed before stays in view", async (context) => {
  const { repo, model } = await reviewedOnPush(critical, {}, { review: { context } });
  repo.stage({ "store.js": "export async function save(order) {\n  await write(order);\n}\n" });
  await reviewIn(repo);
  repo.seed({ "checkout.js": "save(order);\n" });
  await push(repo, "main");
  expect(model.requests[1].user).toMatch(/async function save.*=== checkout\.js/s);
});

test("a deletion is reviewed once, and its finding blocks each push", async () => {
  const { repo, model } = await reviewedOnPush(findingsReply({ severity: "critical", evidence: "value0 = 0" }));
  repo.seed({ "app.js": null });
  expect([(await push(repo, "main")).status, (await push(repo, "main")).status]).toEqual([1, 1]);
  expect(model.requests).toHaveLength(1);
});

test("findings block with the store switched off", async () => {
  const { repo } = await reviewedOnPush(critical, {}, { cache: { enabled: false } });
  repo.seed({ "app.js": WITH_BUG });
  expect(await push(repo, "main")).toMatchObject({ status: 1, stderr: expect.stringContaining("app.js:11") });
});

test("a secret blocks before anything is sent", async () => {
  const { repo, model } = await reviewedOnPush(critical);
  repo.seed({ "key.js": leakLine() });
  expect([(await push(repo, "main")).status, model.requests.length]).toEqual([1, 0]);
});

test.for([
  ["a wrong key", { status: 401 }, {}, {}, "API key"],
  ["a degraded reply", "Fine.", {}, {}, "no usable reply"],
  ["a slow model", { hang: true }, { timeout: "500ms" }, {}, "timed out"],
  ["a high estimate", critical, {}, { cost: { warn_threshold_usd: 0.001 } }, "would cost"],
] as const)("%s stops the push only under on_error: block", async ([, script, settings, config, cause]) => {
  const { repo, model } = await reviewedOnPush(script, { ...settings, on_error: "block" }, config);
  repo.seed({ "app.js": WITH_BUG });
  const stderr = expect.stringMatching(new RegExp(`This push was not reviewed.*${cause}`));
  expect(await push(repo, "main")).toMatchObject({ status: 1, stderr });

  model.configure(repo, { hooks: { pre_push: { review: true, ...settings } }, ...config }, PRICED);
  expect(await push(repo, "main")).toMatchObject({ status: 0, stderr });
});
