// What a pull request's readers see over several runs. Each run is on a fresh machine.
import { describe, expect, test } from "vitest";
import { findingsReply } from "../support/model-server.ts";
import { filler } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { ADDS_BUG, BUG, bug, FORGES } from "./pull.ts";

const OTHER = "another(items);";
const TWO_BUGS = { "list.js": `${BUG}\n${OTHER}\n` };
const other = (more = {}) => bug({ line: 2, evidence: OTHER, title: "The other", ...more });
const isWrite = (request: string) => !request.startsWith("GET") && request !== "POST /graphql";

describe.for(FORGES)("$name", ({ open }) => {
  test("a second run posts nothing and calls no model, and gives the same result", async (context) => {
    const { origin, forge, model, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    const first = await run("--json", "--fail-on", "high");
    expect(first.status, first.output).toBe(1);
    expect(forge.summary).toMatch(/Blocked.*1 high.*Covered.*1 commit scanned.*Cost/s);
    const writes = [...forge.writes];

    origin.git("switch", "--quiet", "main");
    origin.seed({ "unrelated.js": filler(2) });
    const second = await run("--json", "--fail-on", "high");
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing new to post") });
    expect([forge.writes, model.requests.length]).toEqual([writes, 1]);
    expect(JSON.parse(second.stdout)).toMatchObject({
      findings: JSON.parse(first.stdout).findings,
      meta: { cached: true },
    });

    origin.seed({ "COMMITBRIEF.md": "A new rule.\n" });
    model.reply(findingsReply(bug({ title: "In other words" })));
    await run();
    expect([model.requests.length, forge.threads.length, forge.comments.length]).toEqual([2, 1, 1]);
  });

  test("after a push, what is new is posted and what is fixed is resolved", async (context) => {
    const { origin, forge, model, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    const push = async (files: Record<string, string>, ...findings: Record<string, unknown>[]) => {
      origin.seed(files);
      model.reply(findingsReply(...findings));
      await run("--request-changes-on", "high", "--no-approve");
      return forge.threads.map(({ resolved }) => resolved);
    };
    expect(await push(TWO_BUGS, bug(), other())).toEqual([false, false]);
    expect(forge.summary).toContain("Changes requested");
    expect(await push({ "list.js": `fixed();\n${OTHER}\n` }, other())).toEqual([true, false]);
    expect(await push({ "list.js": "fixed();\n" })).toEqual([true, true]);
    expect([forge.stance, forge.comments.length]).toEqual(["none", 1]);
    expect(forge.summary).toContain("commitbrief: Passed");
    // The bug is back, and nobody is watching its old thread.
    expect(await push(ADDS_BUG, bug())).toEqual([true, true, false]);
  });

  test("a thread that a person resolved stays resolved, and its finding still counts", async (context) => {
    const { origin, forge, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    await run();
    for (const thread of forge.threads) thread.resolved = true;
    origin.seed({ "more.js": filler(1) });
    expect((await run("--fail-on", "high")).status).toBe(1);
    expect(forge.threads).toMatchObject([{ resolved: true }]);
  });

  test("a review that could not find the bug resolves nothing, and an approval does not outlive a bug", async (context) => {
    const { origin, forge, model, run } = await open(context, {}, { "a.js": filler(1) });
    await run();
    expect(forge.stance).toBe("approved");
    origin.seed(ADDS_BUG);
    model.reply(findingsReply(bug()));
    await run();
    expect(forge.stance).toBe("none");

    model.reply("Ship it @team");
    const runs = [await run("--provider", "none"), await run("--file", "a.js", "--provider", "none"), await run()];
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 2]);
    expect(forge.threads).toMatchObject([{ resolved: false }]);
    expect(forge.summary).toMatch(/Incomplete.*Not reviewed/s);
    expect(forge.texts.join()).not.toContain("Ship it");
  });

  test("markers count only in our own comments, on whichever page they are", async (context) => {
    const { origin, forge, model, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    forge.viewer = "stranger";
    await run();
    const copies = Array.from({ length: 110 }, (_, n) => n + 2);
    forge.comments.push(...copies.map((id) => ({ id, author: "stranger", body: forge.summary })));
    forge.threads.push(
      ...copies.map((n) => ({ id: `x${n}`, author: "stranger", body: forge.threads[0]?.body ?? "", resolved: false })),
    );

    forge.viewer = "reviewer";
    await run();
    expect(model.requests).toHaveLength(2);
    origin.seed({ "list.js": "fixed();\n" });
    model.reply(findingsReply());
    await run();
    expect(forge.threads.filter(({ resolved }) => resolved)).toMatchObject([{ author: "reviewer" }]);
    expect([forge.threads.length, forge.comments.length]).toEqual([112, 112]);
  });

  test("a run that dies at any write can be repeated with no duplicate", async (context) => {
    const reply = findingsReply(bug(), other(), bug({ evidence: "not in the diff();", title: "Unplaced" }));
    const { forge, run } = await open(context, {}, TWO_BUGS, reply);
    const statuses = [];
    while (statuses.at(-1) !== 0 && statuses.length < 6) {
      let writes = 0;
      forge.intercept = (request) => (isWrite(request) && ++writes > 1 ? [502, "Bad Gateway"] : undefined);
      statuses.push((await run()).status);
    }
    expect([statuses[0], statuses.at(-1)]).toEqual([2, 0]);
    const times = (title: string) => forge.texts.filter((text) => text.includes(title)).length;
    expect(["The value is wrong", "The other", "Unplaced", "Covered"].map(times)).toEqual([1, 1, 1, 1]);
  });

  test("a short rate limit is waited out, and a long one is named", async (context) => {
    const { forge, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    const times: number[] = [];
    forge.intercept = (request) => {
      if (!isWrite(request) || times.push(Date.now()) > 1) return undefined;
      return [forge.command.includes("pr") ? 403 : 429, { message: "secondary rate limit" }, { "retry-after": "1" }];
    };
    expect(await run()).toMatchObject({ status: 0, stderr: expect.stringContaining("Waiting 1 s") });
    expect(Number(times[1]) - Number(times[0])).toBeGreaterThanOrEqual(990);
    expect(forge.threads).toHaveLength(1);

    const reset = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.floor(Date.now() / 1000) + 1800}` };
    forge.intercept = () => [429, { message: "Too many" }, reset];
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/rate limit.*in 30 min/s) });
  });

  test("when the head moves during the review, the findings stay on the commit that was reviewed", async (context) => {
    const { origin, head, forge, model, run } = await open(context, {}, ADDS_BUG);
    model.reply(() => {
      origin.seed({ "list.js": null, "other.js": "other();\n" });
      return findingsReply(bug({ severity: "info" }));
    });
    expect((await run()).stderr).toContain("The branch has moved on");
    expect(forge).toMatchObject({ stance: "none", threads: [{ path: "list.js" }] });
    expect(forge.summary).toContain(head.slice(0, 10));
  });

  test("without the right to post the result is kept; without the right to resolve the rest goes on", async (context) => {
    const { origin, forge, model, run } = await open(context, {}, ADDS_BUG, findingsReply(bug()));
    forge.intercept = (request) => (isWrite(request) ? [403, { message: "Read-only token" }] : undefined);
    const refused = await run("--json");
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Read-only token.*(write access|scope)/s),
    });
    expect(JSON.parse(refused.stdout).findings).toHaveLength(1);

    forge.intercept = () => undefined;
    await run();
    forge.mayResolve = false;
    origin.seed({ "list.js": "fixed();\n" });
    model.reply(findingsReply());
    expect(await run()).toMatchObject({ status: 0, stderr: expect.stringContaining("fixed findings stay open") });
    expect(forge).toMatchObject({ stance: "approved", threads: [{ resolved: false }] });
  });

  test("a secret that a later commit removes is reported, and never repeated", async (context) => {
    const secret = fake.github();
    const { origin, head, forge, model, run } = await open(context, {}, { "key.js": leakLine(secret) });
    origin.seed({ "key.js": null, "a.js": filler(1) });
    const ran = await run("--json");
    expect(ran.status, ran.output).toBe(1);
    expect(JSON.parse(ran.stdout).findings).toMatchObject([{ file: "key.js", commit: head }]);
    expect(forge.summary).toMatch(/Blocked.*key\.js:1/s);
    expect(forge.stance).toBe("none");
    expect(repeatsSecret(JSON.stringify([ran, forge.texts, model.requests]), secret)).toBe(false);
  });
});
