// The real agents, with our entries in their settings and a scripted model on a loopback port. See docs/agents.md.
// It uses only the copies in COMMITBRIEF_TEST_CLIENTS, with a HOME of its own and a dummy key.
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { text as readText } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { eventStream } from "../support/model-wires.ts";
import { filler } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";

const FOLDER = process.env.COMMITBRIEF_TEST_CLIENTS ?? "";
const BUG = "eval(request.body);";
const FINDING = { severity: "critical", rule_id: "sec.injection", title: "The body is run as code", evidence: BUG };

/** For each agent: how it starts, its tool calls, and its service's reply with one call or with none. */
const CLIENTS = {
  claude: {
    args: () => ["-p", "Work", "--allowedTools", "Bash,Write"],
    shell: (command) => ({ name: "Bash", input: { command } }),
    write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
    stream: (id, call) => [
      { type: "message_start", message: { id, role: "assistant", content: [], usage: { input_tokens: 1 } } },
      {
        type: "content_block_start",
        index: 0,
        content_block: call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: call
          ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
          : { type: "text_delta", text: "Done" },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ],
  },
  codex: {
    // The flag stands for the person's answer in /hooks.
    args: (url) => [
      "exec",
      "Work",
      "-s",
      "danger-full-access",
      "--dangerously-bypass-hook-trust",
      "-c",
      `openai_base_url="${url}/v1"`,
      "-m",
      "gpt-5.5",
    ],
    shell: (cmd) => ({ type: "function_call", name: "exec_command", arguments: JSON.stringify({ cmd }) }),
    write: (file, content) => ({
      type: "custom_tool_call",
      name: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${file}\n+${content}*** End Patch\n`,
    }),
    stream: (id, call) => [
      {
        type: "response.output_item.done",
        item: call
          ? { ...call, call_id: id }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done" }] },
      },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ],
  },
  gemini: {
    args: () => ["-p", "Work", "--yolo", "--skip-trust", "--model", "flash"],
    shell: (command) => ({ name: "run_shell_command", args: { command } }),
    write: (file_path, content) => ({ name: "write_file", args: { file_path, content } }),
    stream(_, call) {
      const parts = [call ? { functionCall: call } : { text: "Done" }];
      return [{ type: "message", candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }];
    },
  },
};

async function startModel(agent: string, calls: object[]) {
  const requests: string[] = [];
  const server = http.createServer(async (request, response) => {
    const raw = await readText(request);
    // Codex first tries a WebSocket.
    if (request.method !== "POST") return void response.writeHead(426).end();
    const { headers, body } = eventStream(...CLIENTS[agent].stream(`id${requests.length}`, calls[requests.length]));
    requests.push(raw);
    response.writeHead(200, headers).end(agent === "gemini" ? body.replace(/^event.*\n/, "") : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

test.skipIf(!FOLDER).each(Object.keys(CLIENTS))("%s runs our hook, and does what it answers", async (agent) => {
  const repo = repoWithHooks("--agent", agent);
  await useModel(repo, findingsReply(FINDING));
  repo.stage({ "app.js": `${filler(10)}${BUG}\n` });
  await repo.cli(["review"]);

  const { args, shell, write } = CLIENTS[agent];
  const calls = [
    shell("git commit --no-verify -m skipped"),
    write(repo.path("key.js"), leakLine()),
    write(repo.path("excused.js"), "run(); // commitbrief-ignore: fine\n"),
    write(repo.path("clean.js"), "run();\n"),
    shell("git branch harmless"),
  ];
  const { requests, url } = await startModel(agent, calls);
  repo.box.home.write({
    ".codex/config.toml": `[projects."${repo.dir}"]\ntrust_level = "trusted"\n`,
    ".gemini/settings.json": JSON.stringify({ security: { auth: { selectedType: "gemini-api-key" } } }),
    ".gemini/trustedFolders.json": JSON.stringify({ [repo.dir]: "TRUST_FOLDER" }),
  });
  const env = {
    ...{ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    ...{ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, CODEX_API_KEY: "dummy" },
  };
  const ran = await repo.runAsync(path.join(FOLDER, agent), args(url), { env });
  expect(ran.status, ran.output).toBe(0);

  expect(repo.git("log", "--format=%s"), ran.output).not.toContain("skipped");
  expect(
    ["key.js", "excused.js", "clean.js"].filter((file) => repo.exists(file)),
    ran.output,
  ).toEqual(["clean.js"]);
  expect(repo.git("branch")).toContain("harmless");
  for (const reason of ["would skip or switch off", "would write a secret", "would excuse a finding", FINDING.title]) {
    expect(requests.at(-1).includes(reason), reason).toBe(true);
  }
  // One turn after the calls, and one more for the finding.
  expect(requests).toHaveLength(calls.length + 2);
});
