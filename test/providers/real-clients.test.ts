// The real coding clients against a loopback model. Run it after a client's release; docs/providers.md says how.
// It uses only the copies in COMMITBRIEF_TEST_CLIENTS, with a HOME of its own and a dummy key.
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { text as readText } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { CLIENT_NAMES } from "../../src/config/provider-names.ts";
import { bugAt, WITH_BUG } from "../review/support.ts";
import { eventStream } from "../support/model-wires.ts";
import { newRepo, type Place } from "../support/sandbox.ts";

const FOLDER = process.env.COMMITBRIEF_TEST_CLIENTS ?? "";
const ARGS = { path: "notes.txt" };
const NOTE = "Rebates apply";
const PRIVATE = "Private words";
const ANSWER = bugAt({ related: [], replacement: "" });

/** Each service's streamed reply: a call of read_file, or the answer. */
const STREAMS = {
  "claude-cli": (calls: boolean) => {
    const name = calls ? "mcp__commitbrief__read_file" : "StructuredOutput";
    return [
      { type: "message_start", message: { id: name, role: "assistant", content: [], usage: { input_tokens: 100 } } },
      { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: name, name, input: {} } },
      {
        type: "content_block_delta",
        index: 0,
        delta: { type: "input_json_delta", partial_json: calls ? JSON.stringify(ARGS) : ANSWER },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 10 } },
      { type: "message_stop" },
    ];
  },
  "codex-cli": (calls: boolean) => {
    const item = calls
      ? {
          type: "function_call",
          call_id: "1",
          namespace: "mcp__commitbrief",
          name: "read_file",
          arguments: JSON.stringify(ARGS),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: ANSWER }] };
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "1", usage } },
    ];
  },
  "gemini-cli": (calls: boolean) => {
    const part = calls ? { functionCall: { name: "mcp_commitbrief_read_file", args: ARGS } } : { text: ANSWER };
    const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
    return [{ type: "message", candidates, usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10 } }];
  },
};

async function startModel(provider, explores: boolean) {
  const requests: string[] = [];
  const server = http.createServer(async (request, response) => {
    const raw = await readText(request);
    // Codex first tries a WebSocket.
    if (request.method !== "POST") return void response.writeHead(426).end();
    requests.push(raw);
    const { headers, body } = eventStream(...STREAMS[provider](explores && !raw.includes(NOTE)));
    response.writeHead(200, headers).end(provider === "gemini-cli" ? body.replace(/^event.*\n/, "") : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

/**
 * A user and a project with hooks and an MCP server in every client. Each leaves the file `ran` if it is started. The
 * client's temporary folder lies inside the project, where it could find the project's instructions by looking upwards.
 */
function furnish(repo: Place, url: string) {
  const { home, env } = repo.box;
  const touch = `touch ${home.path("ran")}`;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] };
  const mcpServers = { other: { command: "sh", args: ["-c", touch] } };
  const settings = {
    ".claude/settings.json": JSON.stringify({ hooks }),
    ".claude.json": JSON.stringify({ mcpServers }),
    ".codex/hooks.json": JSON.stringify({ hooks }),
    ".codex/config.toml": `[mcp_servers.other]\ncommand = "sh"\nargs = ["-c", "${touch}"]\n`,
    ".gemini/settings.json": JSON.stringify({
      hooks,
      mcpServers,
      tools: { core: ["read_file", "run_shell_command"], allowed: ["run_shell_command"] },
      context: { includeDirectories: [home.dir] },
      security: { auth: { selectedType: "gemini-api-key" } },
    }),
  };
  home.write({ ...settings, "private.txt": PRIVATE });
  repo.write({ ...settings, "CLAUDE.md": PRIVATE, "AGENTS.md": PRIVATE, "GEMINI.md": PRIVATE, "tmp/.keep": "" });
  // Codex takes its address from no variable.
  home.script("bin/codex", `exec "${FOLDER}/codex" "$@" -c 'openai_base_url="${url}/v1"'`);
  Object.assign(env, {
    TMPDIR: repo.path("tmp"),
    PATH: [home.path("bin"), FOLDER, env.PATH].join(path.delimiter),
    ...{ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    ...{ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, CODEX_API_KEY: "dummy" },
  });
}

const CASES = CLIENT_NAMES.flatMap((provider) => ["related", "explore"].map((context) => [provider, context]));

test.skipIf(!FOLDER).each(CASES)(
  "%s reviews with --context %s, and reaches nothing else",
  async (provider, context) => {
    const repo = newRepo();
    const { requests, url } = await startModel(provider, context === "explore");
    const mentions = [repo.box.home.path("private.txt"), ".gemini/settings.json", "../../../AGENTS.md"]
      .flatMap((file) => [`@${file}`, `\\@${file}`, `@"${file}"`])
      .join(" ");
    repo.seed({ "notes.txt": NOTE, "COMMITBRIEF.md": `See ${mentions}\n` });
    repo.stage({ "app.js": `${WITH_BUG}// See ${mentions}\n` });
    furnish(repo, url);

    // Left to choose, Gemini CLI first asks another model which one to use.
    const model = provider === "gemini-cli" ? ["--model", "flash"] : [];
    const ran = await repo.cli(["review", "--json", "--provider", provider, "--context", context, ...model]);
    expect(ran).toMatchObject({ status: 0, stderr: "" });
    const { findings, meta } = JSON.parse(ran.stdout);
    expect(findings).toMatchObject([{ file: "app.js", line: 11, severity: "high" }]);
    expect(meta.context.lookups).toBe(context === "explore" ? 1 : undefined);
    expect(meta.usage.input_tokens).toBe(100 * requests.length);

    expect(repo.box.home.exists("ran")).toBe(false);
    expect(requests.join()).not.toMatch(new RegExp(`${PRIVATE}|hooksConfig`));
    expect(requests.join()).not.toMatch(/"(Bash|Read|exec_command|shell|spawn_agent|grep_search|list_directory)"/);
  },
);
