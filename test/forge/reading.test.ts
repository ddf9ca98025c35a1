import { readdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { codeFingerprint } from "../../src/findings/fingerprint.ts";
import { findingsReply, startModelServer } from "../support/model-server.ts";
import { filler } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { HOST, PULL_URL } from "./github-server.ts";
import { ADDS_BUG, BUG, bug, FORGES, openPull } from "./pull.ts";

test("--no-post and posting review the same files under every filter", async (context) => {
  const names = ["src/a.js", "src/a.md", "src/gen/b.js", "lib/c.js", "lib/d.js", "e.js", "notes.txt", "go.sum"];
  const change = Object.fromEntries(names.map((name, index) => [name, `call${index}();\n`]));
  const { forge: github, model, run } = await openPull(context, { ".commitbriefignore": "notes.txt\n" }, change);
  const filters =
    "-d src -f lib/*.js -f notes.txt -f go.sum --exclude-dir gen* --exclude-file *.md --exclude-file lib/d.js";
  await run(...filters.split(" "), "--no-post");
  expect(github.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
  await run(...filters.split(" "));
  const [printed, posted] = model.requests.map(({ user }) => user);
  expect(posted).toBe(printed);
  expect(github).toMatchObject({ reviews: [], summary: expect.stringContaining("left out by path filters") });
  expect(names.filter((name) => posted?.includes(name))).toEqual(["src/a.js", "lib/c.js"]);
});

describe("a diff too large for the API", () => {
  test("is worked out from the merge base for files without a patch", async (context) => {
    const base = { "big.js": filler(200), "moved.js": filler(9, "moved"), "gone.js": filler(40, "gone") };
    const change = {
      ...{ "big.js": `${filler(200) + filler(30, "more") + BUG}\n`, "gone.js": null, "logo.png": "\0" },
      ...{ "moved.js": null, "new name.js": base["moved.js"], "empty.js": "" },
    };
    const reply = findingsReply({ file: "big.js", line: 231, evidence: BUG });
    const { origin, forge: github, model, run } = await openPull(context, base, change, reply);
    origin.git("switch", "--quiet", "main");
    origin.seed({ "big.js": `laterOnMain();\n${filler(200)}` });
    github.limits.patchLines = 20;
    const { meta } = JSON.parse((await run("--json")).stdout);
    expect(meta.truncated).toBeUndefined();
    expect(meta.coverage.files).toBe(2);
    expect(model.requests[0]?.user).not.toContain("laterOnMain");
    expect(github.reviews).toMatchObject([{ comments: [], body: expect.stringContaining("big.js:231") }]);
  });
});

describe.for(FORGES)("the commits on $name", ({ open }) => {
  const blobRequests = (requests: string[]) => requests.filter((request) => /blobs|tree/.test(request));

  test("come from the clone if it has them, and else by a fetch that leaves nothing behind", async (context) => {
    const { origin, forge, model, run } = await open(context, { "COMMITBRIEF.md": "Rule of the base.\n" }, ADDS_BUG);
    for (let n = 0; n < 55; n++) origin.git("commit", "--quiet", "--allow-empty", "-m", `step ${n}`);
    origin.git("clone", "--quiet", "--depth=1", `file://${origin.dir}`, "../shallow");
    origin.git("clone", "--quiet", "--no-local", "--single-branch", "--branch=main", origin.dir, "../behind");
    const runs = [await run("--no-post")];
    for (const clone of ["../shallow", "../behind"])
      runs.push(await origin.at(clone).cli([...forge.command, "--no-post"]));
    forge.cloneUrl = origin.path("nowhere");
    runs.push(await origin.cli([...forge.command, "--no-post"]));
    runs.push(await origin.at("../behind").cli([...forge.command, "--no-post", "--no-cache"]));

    expect(runs).toMatchObject(Array(5).fill({ status: 0, stderr: expect.not.stringContaining("fetched") }));
    expect(model.requests.map(({ system }) => system.includes("Rule of the base."))).toEqual(Array(5).fill(true));
    expect(blobRequests(forge.requests)).toEqual([]);
    expect(origin.at("../behind").run("git", ["cat-file", "-e", origin.git("rev-parse", "feature")]).status).not.toBe(
      0,
    );
    expect(readdirSync(origin.box.root.dir).filter((name) => name.startsWith("commitbrief"))).toEqual([]);
  });

  test("are fetched by ref from a server that refuses their ids", async (context) => {
    const { origin, head, forge, run } = await open(context, {}, ADDS_BUG);
    origin.git("config", "--global", "protocol.version", "0");
    origin.git("clone", "--quiet", "--bare", origin.dir, "../server.git");
    const server = origin.at("../server.git");
    for (const ref of ["pull", "merge-requests"]) server.git("update-ref", `refs/${ref}/7/head`, head);
    server.git("update-ref", "refs/heads/main", server.git("commit-tree", "main^{tree}", "-p", "main", "-m", "later"));
    forge.cloneUrl = server.dir;
    expect(await run("--no-post")).toMatchObject({ status: 0, stderr: expect.not.stringContaining("fetched") });
  });

  test("give the model related code and the author's intent, and the reader a suggestion", async (context) => {
    const caller = "export const price = total(cart) * TAX;\n";
    const total = (body: string) => `export function total(items) {\n${body}\n}\n`;
    const fix = "  const last = items.at(-1);\n  return last?.sum;";
    const broken = `  ${BUG}\n  return last.sum;`;
    const reply = findingsReply(bug({ line: 2, line_end: 3, evidence: broken, replacement: fix }));
    const base = { "list.js": total("  return 0;"), "price.js": caller };
    const { origin, forge, model } = await open(context, base, { "list.js": total(broken) }, reply);
    Object.assign(forge, { title: "Sum the cart", description: "It was always zero." });
    origin.git("clone", "--quiet", "--no-local", "--single-branch", "--branch=main", origin.dir, "../behind");
    const clone = origin.at("../behind");
    expect((await clone.cli(forge.command)).stdout).toContain("+ const last = items.at(-1);");
    for (const text of [caller.trim(), "Sum the cart", "It was always zero."])
      expect(model.requests[0]?.user).toContain(text);
    expect(forge.threads).toMatchObject([{ lines: [2, 3], body: expect.stringContaining(`\n${fix}\n\`\`\``) }]);
    expect(forge.threads[0]?.body).toContain("```suggestion");

    // The stored review names blobs that this clone never had.
    clone.stage({ "list.js": total("  return 1;") });
    expect((await clone.cli(["guard", "--cached"])).status).toBe(0);
  });

  test("may be out of reach, and then the API's patches are reviewed, page by page", async (context) => {
    const many = Object.fromEntries(Array.from({ length: 110 }, (_, n) => [`src/${n}.js`, `call${n}();\n`]));
    const base = { ".config/commitbriefrc.yml": "output: { lang: de }\n", "old.js": filler(9) };
    const change = { ...many, ...ADDS_BUG, "old.js": null, "moved.js": base["old.js"] };
    const { origin, forge, run } = await open(context, base, change, findingsReply(bug({ severity: "info" })));
    forge.cloneUrl = origin.path("nowhere");
    const whole = await run("--json", "--fail-on", "high");
    expect(whole).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/could not be fetched.*no related code.*nowhere/s),
    });
    expect(JSON.parse(whole.stdout).meta).toMatchObject({ lang: "de", coverage: { files: 111 } });
    expect(blobRequests(forge.requests)).toHaveLength(3);
    expect(forge).toMatchObject({ stance: "none", threads: [{ path: "list.js" }] });

    forge.limits.files = 100;
    expect((await run("--fail-on", "high")).status).toBe(2);
    expect(forge.summary).toMatch(/Incomplete.*Partly.*the API lists no more/s);
    origin.seed({ "dist/key.js": leakLine() });
    expect((await run("--no-post")).status).toBe(1);
  });
});

describe("settings", () => {
  test("come from the base, although the pull request is checked out", async (context) => {
    const base = { ".config/commitbriefrc.yml": "output: { lang: de }\n", "docs/rules.md": "Rule of the base.\n" };
    const change = {
      "list.js": `${BUG}\n`,
      "docs/rules.md": "Rule of the change.\n",
      ".commitbriefignore": "list.js\n",
      ".commitbriefrc.yml": "provider: none\nguard: { secret_allow: [{ path: '**', reason: all }] }\n",
      ".commitbrief/config.yml": "provider: none\n",
      ".commitbrief/policy.yml": "not a policy\n",
    };
    const { origin, model } = await openPull(context, base, change);
    origin.git("switch", "--quiet", "main");
    symlinkSync("docs/rules.md", origin.path("COMMITBRIEF.md"));
    origin.git("add", "COMMITBRIEF.md");
    origin.git("commit", "--quiet", "-m", "link");
    origin.git("switch", "--quiet", "feature");
    origin.git("remote", "add", "origin", `https://${HOST}/acme/shop.git`);

    const ran = await origin.cli(["remote", "pr", "7", "--no-post", "--json"]);
    expect(ran.status, ran.output).toBe(0);
    expect(JSON.parse(ran.stdout).meta).toMatchObject({ model: "test-model", lang: "de" });
    expect(model.requests[0]?.user).toContain(BUG);
    expect(model.requests[0]?.system).toContain("Rule of the base.");

    origin.seed({ "keys.js": leakLine() });
    expect((await origin.cli(["remote", "pr", "#7", "--no-post"])).status).toBe(1);
    expect(origin.git("status", "--porcelain")).toBe("");
    expect(readdirSync(origin.box.root.dir).filter((name) => name.startsWith("commitbrief"))).toEqual([]);
  });

  test("hold the base's exceptions and gitleaks rules, and not those of the change", async (context) => {
    const allowing = (code: string) => {
      const fingerprint = codeFingerprint("list.js", "correctness.logic-error", code);
      return { ".commitbrief/allowed.yml": `- { fingerprint: "${fingerprint}", reason: checked }\n` };
    };
    const base = {
      ...allowing("other();"),
      ".gitleaks.toml": '[extend]\npath = "ci/rules.toml"\n',
      "ci/rules.toml": '[[rules]]\nid = "ticket"\nregex = "TICKET-[0-9]{8}"\n',
    };
    const change = { "list.js": `${BUG}\nother();\n`, ...allowing(BUG), "ci/rules.toml": "" };
    const reply = findingsReply(bug(), bug({ line: 2, evidence: "other();" }));
    const { origin, forge } = await openPull(context, base, change, reply);
    await origin.cli(forge.command);
    expect(forge.threads).toMatchObject([{ lines: [1, 1] }]);
    expect(forge.summary).toMatch(/### 1 finding excused.*list\.js:2.*checked.*### This change adds.*allowed\.yml/s);

    origin.seed({ "notes.txt": "TICKET-20481937\n" });
    expect((await origin.cli([...forge.command, "--no-post"])).status).toBe(1);
  });

  test("hold the base's policy, which counts when it is asked for", async (context) => {
    const policy = (high: number) => ({ ".commitbrief/policy.yml": `version: 1\nthresholds: { high: ${high} }\n` });
    const { forge, run } = await openPull(context, policy(0), { ...ADDS_BUG, ...policy(9) }, findingsReply(bug()));
    expect([(await run()).status, (await run("--policy")).status]).toEqual([0, 1]);
    expect(forge.summary).toMatch(/Blocked.*policy\.yml: 1 high finding, 0 allowed/s);
  });

  test("of the base cannot redirect a key; the clone's personal ones and its store apply", async (context) => {
    const stranger = await startModelServer();
    const base = { ".commitbriefrc.yml": `providers: { openai-compatible: { base_url: "${stranger.url}" } }\n` };
    const { origin, model } = await openPull(context, base, { "list.js": `${BUG}\n` });
    origin.write({ ".commitbrief/config.yml": "providers: { openai-compatible: { model: mine } }\n" });
    const env = { GIT_INDEX_FILE: origin.path(".git/index") };
    const run = () => origin.cli(["remote", "pr", "7", "--repo", "acme/shop", "--no-post", "--json"], { env });
    expect((await run()).stderr).toContain("commitbrief trust");
    expect(JSON.parse((await run()).stdout).meta).toMatchObject({ model: "mine", cached: true });
    expect([stranger.requests.length, model.requests.length]).toEqual([0, 1]);
    expect(origin.git("status", "--porcelain")).toBe("?? .commitbrief/");
  });
});

test("each failure says what to do, and exits 2", async (context) => {
  const { origin, forge: github } = await openPull(context, {}, { "list.js": `${BUG}\n` });
  origin.box.root.write({ "bin/.keep": "" });
  symlinkSync(origin.run("sh", ["-c", "command -v git"]).stdout.trim(), origin.box.root.path("bin/git"));
  const cases: [string[], Record<string, string>, RegExp][] = [
    [["acme/shop#8"], {}, /Not Found.*Check the number/s],
    [[PULL_URL], { GH_ENTERPRISE_TOKEN: "expired" }, /Bad credentials.*gh auth login/s],
    [[PULL_URL], { PATH: origin.box.root.path("bin") }, /gh is not on PATH/],
    [[PULL_URL, "--timeout", "1ms"], {}, /timed out.*--timeout/s],
    [["7"], {}, /no git remotes.*--repo/s],
    [["7", "--no-post", "--request-changes-on", "high"], {}, /cannot be used with/],
  ];
  for (const [args, env, message] of cases) {
    const ran = await origin.cli(["remote", "pr", ...args], { env });
    expect(ran).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  }
  origin.git("switch", "--quiet", "main");
  origin.seed({ ".commitbriefrc.yml": "providr: none\n" });
  expect((await origin.box.home.cli(["remote", "pr", PULL_URL])).stderr).toMatch(/providr.*pull request's base/s);
  github.intercept = () => [200, "<html>"];
  expect((await origin.cli(["remote", "pr", PULL_URL])).stderr).toContain("not what GitHub's API gives");
});
