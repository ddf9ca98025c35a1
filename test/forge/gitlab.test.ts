import { execFile } from "node:child_process";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { Gitlab } from "@gitbeaker/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { locateMergeRequest } from "../../src/forge/gitlab/address.ts";
import { findingsReply } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";
import { JOB_TOKEN, PROJECT, TOKEN } from "./gitlab-server.ts";
import { ADDS_BUG, BUG, bug, openMergeRequest } from "./pull.ts";

async function listen(answer: http.RequestListener) {
  const server = http.createServer(answer);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("starts a thread on an added, a removed and an unchanged line, and one for the rest", async (context) => {
  const after = filler(60).replace("const value9 = 9;", `${BUG}\nmore();`).replace("const value49 = 49;\n", "");
  const file = "new.js";
  const reply = findingsReply(
    { file, line: 10, evidence: BUG, description: "/merge\n/approve @all" },
    { file, line: 12, evidence: "const value10 = 10;" },
    { file, line: 51, evidence: "const value49 = 49;" },
    { file: "old.js", line: 2, evidence: "const old1 = 1;" },
    { file, title: "Beyond the hunks", line: 2, evidence: "const value1 = 1;" },
  );
  const base = { "app.js": filler(60), "old.js": filler(3, "old") };
  const { forge, run } = await openMergeRequest(
    context,
    base,
    { "app.js": null, [file]: after, "old.js": null },
    reply,
  );
  const ran = await run("--codequality");
  expect(ran.stderr).toContain(`Commented on ${PROJECT}!7 (4 inline comments, 1 finding in the body)`);
  expect(JSON.parse(ran.stdout)).toHaveLength(5);
  expect(forge.positions.map((at) => [at.old_path, at.old_line, at.new_path, at.new_line])).toEqual([
    ["app.js", undefined, file, 10],
    ["app.js", 11, file, 12],
    ["app.js", 50, file, undefined],
    ["old.js", 2, "old.js", undefined],
  ]);
  expect(forge.threads[4]?.body).toContain("Beyond the hunks");
  expect(forge.quickActions).toEqual([]);
  expect(forge.texts.join()).not.toContain("@all");
});

test("a finding whose position is refused gets a general thread", async (context) => {
  const { forge, model, run } = await openMergeRequest(context, {}, ADDS_BUG);
  model.reply(() => {
    forge.limits.patchLines = 0;
    return findingsReply(bug());
  });
  expect((await run()).status).toBe(0);
  expect(forge.threads).toMatchObject([{ path: undefined, body: expect.stringContaining("list.js:1") }]);
});

test("each write is the one that GitLab's published client makes", async (context) => {
  const { origin, forge, model, run } = await openMergeRequest(context, {}, { "a.js": filler(1) });
  await run();
  const [approved, buggy] = [origin.git("rev-parse", "HEAD"), origin.seed(ADDS_BUG)];
  model.reply(findingsReply(bug()), findingsReply());
  await run();
  origin.seed({ "list.js": null });
  await run("--no-approve");

  const expected: unknown[] = [];
  const snakeCase = (json: string) => json.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const record =
    (root: string, method: string) => async (endpoint: string, options?: { body?: object; searchParams?: object }) => {
      const fields = options?.body instanceof FormData ? Object.fromEntries(options.body) : options?.body;
      const body = JSON.parse(snakeCase(JSON.stringify({ ...options?.searchParams, ...fields })));
      expected.push({ method, path: new URL(endpoint, root.replace(/\/?$/, "/")).pathname, body });
      return { status: 200, headers: {}, body: {} };
    };
  const client = new Gitlab({
    token: TOKEN,
    host: forge.url,
    requesterFn: ({ url }) => ({ post: record(url, "POST"), put: record(url, "PUT") }),
  });
  const base = origin.git("rev-parse", "main");
  const position = {
    positionType: "text",
    baseSha: base,
    startSha: base,
    headSha: buggy,
    oldPath: "list.js",
    newPath: "list.js",
    newLine: "1",
  };
  await client.MergeRequestApprovals.approve(PROJECT, 7, { sha: approved });
  await client.MergeRequestNotes.create(PROJECT, 7, "text");
  await client.MergeRequestDiscussions.create(PROJECT, 7, "text", { position });
  await client.MergeRequestApprovals.unapprove(PROJECT, 7);
  await client.MergeRequestNotes.edit(PROJECT, 7, 1, { body: "text" });
  await client.MergeRequestDiscussions.resolve(PROJECT, 7, "d0", true);
  await client.MergeRequestNotes.edit(PROJECT, 7, 1, { body: "text" });

  // The client sends a position as the fields of a form.
  const asForm = ({ position = {}, ...fields }: { position?: object; body?: string }) => ({
    ...fields,
    ...(fields.body && { body: "text" }),
    ...Object.fromEntries(Object.entries(position).map(([name, value]) => [`position[${name}]`, String(value)])),
  });
  expect(forge.sent.map((request) => ({ ...request, body: asForm(request.body) }))).toEqual(expected);
});

test("with a job token nothing is posted, and the target branch's policy still sets the exit code", async (context) => {
  const policy = { ".commitbrief/policy.yml": "version: 1\nthresholds: { high: 0 }\n" };
  const { origin, forge } = await openMergeRequest(context, policy, ADDS_BUG, findingsReply(bug()));
  const run = (token: string, ...flags: string[]) =>
    origin.cli([...forge.command, ...flags], { env: { GITLAB_TOKEN: token, CI_JOB_TOKEN: JOB_TOKEN } });
  const stderr = expect.stringMatching(/job token cannot post.*GITLAB_TOKEN/s);
  expect([await run(""), await run(JOB_TOKEN, "--no-policy")]).toMatchObject([
    { status: 1, stderr },
    { status: 0, stderr },
  ]);
  expect(forge.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
});

test("waits for the diff of a new merge request", async (context) => {
  const { forge, run } = await openMergeRequest(context, {}, ADDS_BUG);
  forge.intercept = () => (forge.requests.length === 1 ? [200, { state: "opened", diff_refs: null }] : undefined);
  expect((await run("--no-post")).status).toBe(0);
});

describe("the token", () => {
  test("follows no redirect, and no error repeats it", async (context) => {
    const { origin, forge, run } = await openMergeRequest(context, {}, ADDS_BUG);
    const seen: unknown[] = [];
    const elsewhere = await listen((request, response) => response.end(seen.push(request.headers)));
    forge.intercept = () => [302, "", { location: elsewhere }];
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("redirects") });
    expect(seen).toEqual([]);

    forge.intercept = () => undefined;
    const cases = { "": /GITLAB_TOKEN is not set/, outdated: /401.*`api` scope/s, "pasted\ntwice": /Paste it again/ };
    for (const [token, message] of Object.entries(cases)) {
      const ran = await origin.cli(forge.command, { env: { GITLAB_TOKEN: token } });
      expect(ran).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
      expect(ran.output).not.toMatch(/outdated|pasted/);
    }
  });

  test("lets git fetch from the API's host, and is not offered to another", async (context) => {
    const { origin, forge } = await openMergeRequest(context, {}, ADDS_BUG);
    const logins: string[] = [];
    const host = await listen((request, response) => {
      if (request.url?.startsWith("/api/")) {
        const options = { method: request.method, headers: request.headers };
        return void http.get(forge.url + request.url, options, (answer) => answer.pipe(response));
      }
      const { authorization } = request.headers;
      if (!authorization) return void response.writeHead(401, { "www-authenticate": "Basic" }).end();
      logins.push(atob(authorization.replace("Basic ", "")));
      const isPost = request.method === "POST";
      const args = ["upload-pack", "--stateless-rpc", ...(isPost ? [] : ["--advertise-refs"]), origin.dir];
      const git = execFile("git", args, { env: { ...origin.box.env, GIT_PROTOCOL: "version=2" }, encoding: "buffer" });
      response.setHeader("content-type", `application/x-git-upload-pack-${isPost ? "result" : "advertisement"}`);
      request.pipe(git.stdin);
      git.stdout.pipe(response);
    });
    forge.cloneUrl = `${host}/${PROJECT}.git`;
    const run = (api: string) =>
      origin.box.home.cli([...forge.command, "--no-post"], {
        env: { GIT_ALLOW_PROTOCOL: "http", CI_API_V4_URL: `${api}/api/v4` },
      });
    expect((await run(forge.url)).stderr).toContain("could not be fetched");
    expect(logins).toEqual([]);
    expect(await run(host)).toMatchObject({ status: 0, stderr: expect.not.stringContaining("fetched") });
    expect(logins).toContain(`oauth2:${TOKEN}`);
  });
});

describe("a merge request's address", () => {
  const locate = (remotes: Record<string, string>, env: object, id: string, repo?: string) => {
    const clone = newRepo();
    for (const [name, url] of Object.entries(remotes)) clone.git("remote", "add", name, url);
    return locateMergeRequest({ cwd: clone.dir, env: { ...clone.box.env, ...env } }, id, repo);
  };
  const fork = "https://lab.test/me/shop.git";
  const API = "https://lab.test/api/v4";

  test.for([
    [{ origin: "git@lab.test:acme/web/shop.git" }, {}, "7", undefined, API],
    [{ origin: "ssh://git@lab.test:2222/acme/web/shop" }, {}, "!7", undefined, API],
    [{ origin: "https://me:word@lab.test:8443/acme/web/shop/" }, {}, "7", undefined, "https://lab.test:8443/api/v4"],
    [{ origin: fork, upstream: "git@lab.test:acme/web/shop.git" }, {}, "7", undefined, API],
    [{ origin: "git@lab.test:acme/web/shop", upstream: "https://other.test/a/b" }, {}, "7", undefined, API],
    [{ origin: fork }, {}, "7", PROJECT, API],
    [{ origin: fork }, { CI_API_V4_URL: `${API}/`, CI_MERGE_REQUEST_PROJECT_PATH: PROJECT }, "7", undefined, API],
    [
      { origin: `https://lab.test/git/${PROJECT}` },
      { CI_API_V4_URL: "https://lab.test/git/api/v4" },
      "7",
      undefined,
      "https://lab.test/git/api/v4",
    ],
    [
      {},
      { CI_API_V4_URL: "https://other.test/api/v4" },
      `https://lab.test/${PROJECT}/-/merge_requests/7/diffs`,
      undefined,
      API,
    ],
  ] as const)("case %#", async ([remotes, env, id, repo, api]) => {
    expect(await locate(remotes, env, id, repo)).toEqual({ api, project: PROJECT, iid: 7 });
  });

  test.for([
    [{}, "7", PROJECT, "which GitLab host"],
    [{ origin: "git@github.com:acme/shop.git" }, "7", undefined, "on GitHub"],
    [{ origin: fork }, "feature", undefined, "does not name a merge request"],
    [{ origin: fork }, "7", "acme/../shop", "does not name a project"],
    [{ origin: fork }, "acme/shop!7", "acme/other", "is not in"],
  ] as const)("is refused: %j %s %s", async ([remotes, id, repo, message]) => {
    await expect(locate(remotes, {}, id, repo)).rejects.toThrow(message);
  });
});
