// The wizard, in a real terminal.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { bugAt, WITH_BUG } from "../review/support.ts";
import { installClient } from "../support/fake-clients.ts";
import { installHooks } from "../support/hooks.ts";
import { startModelServer } from "../support/model-server.ts";
import { CLI, newRepo, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";

const [ENTER, DOWN, CLEAR, CTRL_C] = ["\r", "\x1b[B", "\x15", "\x03"];
const USER_CONFIG = ".commitbrief/config.yml";
const IN_A_TERMINAL = `import os, pty, sys
sys.exit(os.waitstatus_to_exitcode(pty.spawn(["sh", "-c", 'stty cols 120 rows 40; exec "$@"', "sh", *sys.argv[1:]])))`;

/** Runs `setup`, and types each answer once its question is on the screen. */
async function setup(place: Place, dialog: [question: string, keys: string][], { args = [], env = {} } = {}) {
  const options = { cwd: place.dir, env: { ...place.box.env, TERM: "xterm", ...env } };
  const child = spawn("python3", ["-c", IN_A_TERMINAL, process.execPath, CLI, "setup", ...args], options);
  const ended = once(child, "exit");
  let written = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    written += text;
  });
  try {
    let from = 0;
    for (const [question, keys] of dialog) {
      await vi.waitFor(() => expect(stripVTControlCharacters(written.slice(from))).toContain(question), 60_000);
      from = written.length;
      child.stdin.write(keys);
    }
    const [status] = await ended;
    return { status, screen: stripVTControlCharacters(written) };
  } finally {
    child.kill();
  }
}

test("a key is tested before it is stored, for the owner's eyes only", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepo();
  const server = (await startModelServer("anthropic")).reply('{"ok": true}');
  repo.box.home.write({ [USER_CONFIG]: `# Mine\nproviders:\n  anthropic: { base_url: "${server.url}" }\n` });
  const wrong = fake.stripe();

  const { status, screen } = await setup(repo, [
    ["Which provider", ENTER],
    ["Paste one", ENTER],
    ["API key\r", wrong + ENTER],
    ["Which model", ENTER],
    ["What now?", ENTER],
    ["Which API key", DOWN + ENTER],
    ["API key\r", server.key + ENTER],
    ["Which model", DOWN + ENTER],
  ]);
  expect(status).toBe(0);
  expect(screen).toMatch(/claude-opus-5-5 +\$4 \/ \$20, /);
  expect(screen).toContain("rejected the API key");
  for (const key of [wrong, server.key]) expect(repeatsSecret(screen, key)).toBe(false);

  const saved = repo.box.home.read(USER_CONFIG);
  expect(saved).toContain("# Mine");
  const anthropic = { base_url: server.url, api_key: server.key, model: "claude-sonnet-5-5" };
  expect(parse(saved)).toEqual({ provider: "anthropic", providers: { anthropic }, hooks: { fail_on: "high" } });
  expect(fs.statSync(repo.box.home.path(USER_CONFIG)).mode & 0o777).toBe(0o600);
});

test("--local stores a variable's name, and a key is not carried to a new address", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepo();
  const old = (await startModelServer()).configure(repo);
  const server = (await startModelServer()).reply('{"ok": true}');

  const { status, screen } = await setup(
    repo,
    [
      ["Which provider", ENTER],
      ["Where is the server", CLEAR + server.url + ENTER],
      ["Which API key", DOWN + DOWN + ENTER],
      ["Name of the variable", `TEAM_KEY${ENTER}`],
      ["Which model", ENTER],
    ],
    { args: ["--local"], env: { TEAM_KEY: server.key } },
  );
  expect(status).toBe(0);
  expect(screen).not.toContain("Use the one in");
  expect(JSON.stringify(server.requests)).not.toContain(old.key);
  const settings = { base_url: server.url, api_key_env: "TEAM_KEY", model: "test-model" };
  expect(parse(repo.read(USER_CONFIG)).providers).toEqual({ "openai-compatible": settings });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("Ollama's own models are offered, and a small window is saved", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepo();
  const server = (await startModelServer("ollama")).configure(repo, {}, { api_key: undefined, model: undefined });
  server.ollama.contextLength = 8192;
  await setup(repo, [
    ["Which provider", ENTER],
    ["Where is Ollama", ENTER],
    ["test-model  free, not measured", ENTER],
  ]);
  expect(parse(repo.box.home.read(USER_CONFIG)).providers.ollama).toMatchObject({
    model: "test-model",
    context_window: 8192,
  });
});

test("with no API key, setup leads to a push that a client's review blocks", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepoWithOrigin();
  const client = installClient(repo, "claude-cli", '{"ok": true}', bugAt(), '{"findings": []}');
  const { status, screen } = await setup(repo, [
    ["your Claude Code", ENTER],
    ["Which model", ENTER],
  ]);
  expect(status).toBe(0);
  expect(screen).toContain("hooks.fail_on is now high");
  expect(screen).not.toMatch(/codex-cli|API key\?/);
  installHooks(repo, "--review-on-push");

  const pushed = repo.git("rev-parse", "origin/main");
  repo.seed({ "app.js": WITH_BUG });
  const blocked = repo.run("git", ["push", "origin", "main"]);
  expect(blocked).toMatchObject({ status: 1, stderr: expect.stringContaining("The value is wrong") });
  expect(repo.git("rev-parse", "origin/main")).toBe(pushed);

  repo.seed({ "app.js": WITH_BUG.replace("- tax", "+ tax") });
  repo.git("push", "origin", "main");
  expect(client.runs).toHaveLength(3);
});

test("a threshold that is set stays", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepo();
  installClient(repo, "codex-cli", '{"ok": true}');
  repo.box.home.write({ [USER_CONFIG]: "hooks: { fail_on: critical }\n" });
  await setup(repo, [
    ["your Codex", ENTER],
    ["Which model", ENTER],
  ]);
  expect(parse(repo.box.home.read(USER_CONFIG))).toMatchObject({
    provider: "codex-cli",
    hooks: { fail_on: "critical" },
  });
});

test("Ctrl-C saves nothing", async (context) => {
  needPrograms(context, "python3");
  const repo = newRepo();
  const { status, screen } = await setup(repo, [["Which provider", CTRL_C]]);
  expect([status, repo.box.home.exists(USER_CONFIG)]).toEqual([2, false]);
  expect(screen).toContain("Nothing was saved");
});

test("with no terminal it names the commands that do the same", async () => {
  const ran = await newRepo().cli(["setup"]);
  expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining("commitbrief providers use PROVIDER") });
});
