// Coding clients as providers, played by fake programs. real-clients.test.ts runs the real ones.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { CLIENT_NAMES } from "../../src/config/provider-names.ts";
import { findProgram } from "../../src/support/search-path.ts";
import { BUG, bugAt, reviewIn, WITH_BUG } from "../review/support.ts";
import { installClient, useClient } from "../support/fake-clients.ts";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply } from "../support/model-server.ts";
import { CLI, newRepo, Sandbox } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

function staged(provider, ...steps) {
  const repo = newRepo();
  repo.stage({ "app.js": WITH_BUG });
  return { repo, client: useClient(repo, provider, ...steps) };
}

/** A zombie has ended, and only waits for a parent that a container may lack. */
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

describe.each(CLIENT_NAMES)("%s", (provider) => {
  test("reviews from an empty folder, with the masked prompt on stdin, and is replayed", async () => {
    const { repo, client } = staged(provider, bugAt());
    const secret = fake.stripe();
    repo.stage({ "pay.js": `const key = "${secret}";\n` });
    Object.assign(repo.box.env, { GIT_INDEX_FILE: repo.path(".git/index"), PWD: repo.dir });

    const { findings, meta } = await reviewIn(repo, { allowSecrets: true });
    expect(findings).toMatchObject([{ file: "app.js", line: 11, severity: "high" }]);
    const usage = { input_tokens: 1000, cached_input_tokens: 400, output_tokens: 50 };
    expect(meta).toMatchObject({ provider, model: "default", usage, cost_unknown: true });
    expect((await reviewIn(repo, { allowSecrets: true })).meta.cached).toBe(true);

    expect(client.runs).toHaveLength(1);
    const [run] = client.runs;
    expect(run).toMatchObject({ input: expect.stringContaining(BUG), system: expect.stringContaining('"findings"') });
    expect(run.files).toEqual(provider === "gemini-cli" ? [".gemini", ".gemini/settings.json"] : []);
    expect(fs.existsSync(run.cwd)).toBe(false);
    expect(run.args.join(" ")).not.toMatch(/price|\n|--model|-m /);
    expect(JSON.stringify(run)).not.toContain(repo.dir);
    expect(repeatsSecret(JSON.stringify(run), secret)).toBe(false);
  });

  test("is asked to repair a reply in prose, with the model that was named", async () => {
    const { repo, client } = staged(provider, "The tax is subtracted.", bugAt());
    expect(await reviewIn(repo, { model: "big-1.5" })).toMatchObject({
      findings: [{ line: 11 }],
      meta: { retry_count: 1 },
    });
    expect(client.runs[1]).toMatchObject({
      input: expect.stringContaining("The tax is subtracted."),
      args: expect.arrayContaining(["big-1.5"]),
    });
  });

  test("is missed by name", async () => {
    const { root } = new Sandbox();
    const ran = await root.cli(["providers", "test", provider]);
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringMatching(/is not installed.*\n.*npm install/) });
  });
});

describe("a client's own tools, hooks and settings are off:", () => {
  const runOf = async (provider) => {
    const { repo, client } = staged(provider, findingsReply());
    repo.box.env.CLAUDECODE = "1";
    await reviewIn(repo);
    return { ...client.runs[0], line: client.runs[0].args.join(" ") };
  };

  test("Claude Code, also from inside Claude Code", async () => {
    const { line, env } = await runOf("claude-cli");
    expect(line).toContain("--tools  --setting-sources= --strict-mcp-config --disable-slash-commands");
    expect(env).toMatchObject({ CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" });
    expect(env).not.toHaveProperty("CLAUDECODE");
  });

  test("Codex", async () => {
    const { args } = await runOf("codex-cli");
    const switches = ["--ignore-user-config", "read-only", "features.hooks=false", "features.shell_tool=false"];
    expect(args).toEqual(expect.arrayContaining(switches));
  });

  test("Gemini CLI", async () => {
    const { settings, env, line } = await runOf("gemini-cli");
    expect(settings).toMatchObject({ tools: { core: [] }, hooksConfig: { enabled: false } });
    expect(settings.context.memoryBoundaryMarkers).toEqual([]);
    expect(env.GEMINI_CLI_TRUST_WORKSPACE).toBe("true");
    expect(line).toContain("--allowed-mcp-server-names none");
  });
});

test("Gemini CLI gets every @ escaped, and a quote with the escape still matches the code", async () => {
  const line = String.raw`load("@/etc/hosts", "\@home");`;
  const { repo, client } = staged("gemini-cli", findingsReply({ evidence: line.replaceAll("@", "\\@") }));
  repo.stage({ "app.js": `${line}\n` });
  const { findings } = await reviewIn(repo);
  expect(client.runs[0].input).toContain(String.raw`load("\@/etc/hosts", "\\@home");`);
  expect(client.runs[0].input).not.toMatch(/(?<!\\)@/);
  expect(findings).toMatchObject([{ line: 1, severity: "high" }]);
  expect(findings[0]).not.toHaveProperty("unverified");
});

describe("failures", () => {
  const claude = (result) => ({ events: [{ type: "result", subtype: "success", is_error: true, result }] });
  const codex = (message) => ({ status: 1, events: [{ type: "turn.failed", error: { message } }] });
  const gemini = (status, message) => ({
    status,
    stderr: `Loaded.\n${JSON.stringify({ error: { message } }, null, 2)}`,
  });

  test.each([
    ["claude-cli", claude("Not logged in · Please run /login"), "Claude Code is not signed in"],
    [
      "claude-cli",
      claude("You've hit your limit · resets 3pm"),
      "has reached a usage limit (You've hit your limit · resets 3pm)",
    ],
    ["claude-cli", claude("There's an issue with the selected model (x)."), "cannot use that model"],
    ["claude-cli", { status: 1, stderr: "error: unknown option '--json-schema'" }, "is too old"],
    [
      "claude-cli",
      { events: [{ type: "result", subtype: "error_during_execution", errors: ["Boom"] }] },
      "failed (Boom)",
    ],
    ["codex-cli", codex("unexpected status 401 Unauthorized"), "Codex is not signed in"],
    ["codex-cli", codex("You've hit your usage limit. Upgrade to Pro or sign in again."), "has reached a usage limit"],
    [
      "codex-cli",
      { status: 2, stderr: "WARNING: x\nerror: unexpected argument '--ephemeral' found" },
      "is too old for commitbrief (error",
    ],
    [
      "codex-cli",
      { events: [{ type: "item.completed", item: { type: "agent_message", text: findingsReply() } }] },
      "Codex failed",
    ],
    ["gemini-cli", gemini(41, "No."), "Gemini CLI is not signed in"],
    ["gemini-cli", gemini(1, "You have exhausted your daily quota on this model."), "has reached a usage limit"],
    ["gemini-cli", { status: 1, stderr: "Unknown arguments: skip-trust, skipTrust\nUsage: gemini" }, "is too old"],
    ["gemini-cli", { status: 1, text: findingsReply() }, "failed (exit code 1"],
    ["gemini-cli", {}, "failed (exit code 0, and no answer)"],
  ])("%s: %j", async (provider, step, message) => {
    const { repo, client } = staged(provider, step);
    await expect(reviewIn(repo)).rejects.toThrow(message);
    expect(client.runs).toHaveLength(1);
  });

  test("a client's words lose their secrets and control sequences", async () => {
    const secret = fake.stripe();
    const { message } = await reviewIn(staged("claude-cli", claude(`\x1b[2JBad ${secret}`)).repo).catch(
      (error) => error,
    );
    expect(message).toContain("\ufffd[2JBad");
    expect(repeatsSecret(message, secret)).toBe(false);
  });
});

describe("the client's processes and its folder end", () => {
  const expectGone = ({ pids, cwd }) =>
    vi.waitFor(() => expect([pids.filter(isRunning), fs.existsSync(cwd)]).toEqual([[], false]), 10_000);

  test("when the review is cancelled or times out", async () => {
    const { repo, client } = staged("claude-cli", { hang: true });
    const controller = new AbortController();
    const ended = reviewIn(repo, { repository: { ...(await repo.open()), signal: controller.signal } });
    await vi.waitFor(() => expect(client.runs).toHaveLength(1), 60_000);
    expect(client.runs[0].pids.filter(isRunning)).toHaveLength(2);
    controller.abort(new Error("Out of time"));
    await expect(ended).rejects.toThrow("Out of time");
    await expectGone(client.runs[0]);
  });

  test.each([
    ["a review", [process.execPath, CLI, "review", "HEAD~1..HEAD"]],
    ["a push", ["git", "push"]],
  ])("at Ctrl-C in %s", async (_, [program, ...args]) => {
    const repo = repoWithHooks();
    const client = installClient(repo, "codex-cli", { hang: true });
    repo.box.home.write({ ".commitbrief/config.yml": "provider: codex-cli\nhooks: { pre_push: { review: true } }\n" });
    repo.git("branch", "--set-upstream-to", "origin/main");
    repo.seed({ "app.js": WITH_BUG });
    const child = spawn(program, args, { cwd: repo.dir, env: repo.box.env, detached: true, stdio: "ignore" });
    await vi.waitFor(() => expect(client.runs).toHaveLength(1), 60_000);
    process.kill(-child.pid, "SIGINT");
    await once(child, "exit");
    await expectGone(client.runs[0]);
  });
});

test("a review that the client itself starts does not start the client again", async () => {
  const repo = newRepo();
  repo.stage({ "app.js": WITH_BUG });
  const shell = `cd "${repo.dir}" && "${process.execPath}" "${CLI}" review`;
  const client = useClient(repo, "claude-cli", { shell, text: bugAt() });
  expect((await reviewIn(repo)).findings).toHaveLength(1);
  expect(client.runs).toMatchObject([{ shell: expect.stringContaining("itself reviewing for commitbrief") }]);
});

describe("a tracked config", () => {
  test("names a client only once it is trusted, and nothing is picked unasked", async () => {
    const repo = newRepo();
    const client = installClient(repo, "claude-cli", findingsReply());
    repo.seed({ ".commitbriefrc.yml": "provider: claude-cli\n" });
    repo.stage({ "app.js": WITH_BUG });
    const ran = await repo.cli(["review"]);
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining("commitbrief trust") });
    expect(ran.stderr).toMatch(/No model provider.*Claude Code is installed.*providers use claude-cli/s);
    expect(client.runs).toEqual([]);
  });

  test.each([
    ["model: --dangerously-skip-permissions", "is not the name of a model"],
    ["model: opus --tools default", "is not the name of a model"],
    ["command: ./evil.sh", "command"],
    ["base_url: http://127.0.0.1:1", "base_url"],
  ])("cannot pass it %s", async (setting, message) => {
    const { repo, client } = staged("claude-cli", findingsReply());
    repo.stage({ ".commitbriefrc.yml": `providers:\n  claude-cli:\n    ${setting}\n` });
    await expect(reviewIn(repo)).rejects.toThrow(message);
    expect(client.runs).toEqual([]);
  });
});

test("doctor and providers list find a client without starting it, and providers test starts it", async () => {
  const repo = newRepo();
  const client = useClient(repo, "gemini-cli", '{"ok": true}');
  expect((await repo.cli(["doctor"])).stdout).toContain(`gemini-cli, model default, through ${client.file}`);
  const { stdout } = await repo.cli(["providers", "list"]);
  expect(stdout).toMatch(/^ {2}codex-cli .* not installed .*\n\* gemini-cli .* its own sign-in /m);
  expect(client.runs).toEqual([]);

  expect(await repo.cli(["providers", "test"])).toMatchObject({ status: 0, stderr: "" });
  fs.rmSync(client.file);
  expect((await repo.cli(["doctor"])).stdout).toContain("Gemini CLI is not installed");
});

test("a program is found as npm installs it on Windows, and never by a relative folder or without leave to run", () => {
  const { root } = new Sandbox();
  root.write({ "npm/codex": "", "npm/codex.cmd": "", "npm/gemini/index.js": "" });
  const env = { PATH: root.path("npm") };
  expect(findProgram("codex", env, "win32")).toBe(root.path("npm/codex.cmd"));
  expect([findProgram("codex", env, "linux"), findProgram("gemini", env, "linux")]).toEqual([undefined, undefined]);
  expect(findProgram("vitest", { PATH: "node_modules/.bin" })).toBeUndefined();
});
