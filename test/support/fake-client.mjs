// Stands in for claude, codex or gemini: node fake-client.mjs PROGRAM FOLDER ARGS. See fake-clients.ts.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [program, folder, ...args] = process.argv.slice(2);
const read = (file) => fs.readFileSync(file, "utf8");
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const setting = (key) => JSON.parse(args.find((arg) => arg.startsWith(`${key}=`))?.slice(key.length + 1) ?? "null");

const CLIENTS = {
  claude: {
    system: () => read(after("--system-prompt-file")),
    server: () => after("--mcp-config") && JSON.parse(read(after("--mcp-config"))).mcpServers.commitbrief,
    answer: (text) => [
      {
        type: "result",
        subtype: "success",
        is_error: false,
        ...(text.startsWith("{") ? { result: "", structured_output: JSON.parse(text) } : { result: text }),
        usage: { input_tokens: 500, cache_creation_input_tokens: 100, cache_read_input_tokens: 400, output_tokens: 50 },
      },
    ],
  },
  codex: {
    system: () => read(setting("model_instructions_file")),
    server: () => ({
      command: setting("mcp_servers.commitbrief.command"),
      args: setting("mcp_servers.commitbrief.args"),
    }),
    answer: (text) => [
      { type: "error", message: "Reconnecting... 1/5" },
      { type: "item.completed", item: { type: "agent_message", text: "Let me look." } },
      { type: "item.completed", item: { type: "agent_message", text } },
      { type: "turn.completed", usage: { input_tokens: 1000, cached_input_tokens: 400, output_tokens: 50 } },
    ],
  },
  gemini: {
    system: () => read(process.env.GEMINI_SYSTEM_MD),
    server: () => JSON.parse(read(".gemini/settings.json")).mcpServers?.commitbrief,
    answer: (response) => {
      const lite = { tokens: { prompt: 100, candidates: 10 } };
      const main = { tokens: { prompt: 900, cached: 400, candidates: 10, thoughts: 30 } };
      return [{ response, stats: { models: { lite, main } } }];
    },
  },
};

const client = CLIENTS[program];
const log = path.join(folder, "runs.jsonl");
const steps = JSON.parse(read(path.join(folder, "steps.json")));
const step = steps[read(log).split("\n").length - 1] ?? steps.at(-1);
const run = {
  args,
  input: read(0),
  system: client.system(),
  cwd: process.cwd(),
  files: fs.readdirSync(".", { recursive: true }),
  settings: program === "gemini" ? JSON.parse(read(".gemini/settings.json")) : undefined,
  env: process.env,
  pids: [process.pid],
  results: [],
};

if (step.calls) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const mcp = new Client({ name: program, version: "1" });
  await mcp.connect(new StdioClientTransport(client.server()));
  run.tools = (await mcp.listTools()).tools.map(({ name }) => name);
  for (const call of step.calls) run.results.push(await mcp.callTool({ name: call.name, arguments: call.args }));
  await mcp.close();
}
if (step.shell) run.shell = spawnSync("sh", ["-c", step.shell], { encoding: "utf8" }).stderr;
if (step.hang) run.pids.push(spawn("sleep", ["100"], { detached: true, stdio: "inherit" }).pid);
fs.appendFileSync(log, `${JSON.stringify(run)}\n`);

const events = step.text === undefined ? (step.events ?? []) : client.answer(step.text);
if (!step.hang) for (const event of events) console.log(JSON.stringify(event));
process.stderr.write(step.stderr ?? "");
process.exitCode = step.status ?? 0;
