// Claude Code, in print mode.
import { wireSchema } from "../wire-schema.ts";
import { type Client, type Job, jsonIn } from "./client.ts";

interface Result {
  subtype?: string;
  is_error?: boolean;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  stop_reason?: string | null;
  usage?: Partial<Record<`${"input" | "output" | "cache_read_input" | "cache_creation_input"}_tokens`, number>>;
}

/** Print mode would otherwise run hooks and MCP servers, with no question asked. */
const ISOLATION = [
  ["--tools", ""],
  ["--setting-sources="],
  ["--strict-mcp-config"],
  ["--disable-slash-commands"],
  ["--no-session-persistence"],
].flat();

const ENVIRONMENT = {
  // Otherwise an @path in the diff pulls that file into the prompt.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  // A review may be started from inside Claude Code, and some versions refuse to start where this is set.
  CLAUDECODE: undefined,
};

export const client: Client = {
  command(job) {
    const { prompt, model } = job;
    const args = [
      ["-p", "--output-format", "json"],
      model ? ["--model", model] : [],
      ["--system-prompt-file", job.write("system.md", prompt.system)],
      ["--json-schema", JSON.stringify(wireSchema(prompt.schema))],
      toolArguments(job),
      ISOLATION,
    ];
    return { args: args.flat(), input: prompt.user, env: ENVIRONMENT };
  },

  read({ stdout }) {
    const outcome = jsonIn<Result>(stdout);
    if (!outcome) return { complaint: undefined };
    const { subtype = "success", result = "", structured_output, stop_reason, usage: used = {} } = outcome;
    const cached = used.cache_read_input_tokens ?? 0;
    const usage = {
      input_tokens: (used.input_tokens ?? 0) + (used.cache_creation_input_tokens ?? 0) + cached,
      output_tokens: used.output_tokens ?? 0,
      cached_input_tokens: cached,
    };
    if (stop_reason === "refusal") return { text: result, stop: "refused", usage };
    if (subtype === "error_max_structured_output_retries") return { text: result, stop: "other", usage };
    // A missing sign-in has the subtype "success" too.
    if (outcome.is_error || subtype !== "success") {
      const status = outcome.api_error_status ? [`HTTP ${outcome.api_error_status}:`] : [];
      return { complaint: [...status, result || outcome.errors?.join(" ") || subtype].join(" ") };
    }
    const text = structured_output ? JSON.stringify(structured_output) : result;
    return { text, stop: stop_reason === "max_tokens" ? "truncated" : "done", usage };
  },
};

function toolArguments({ toolServer, write }: Job): string[] {
  if (!toolServer) return [];
  const { name, command, args, tools } = toolServer;
  const file = write("mcp.json", JSON.stringify({ mcpServers: { [name]: { command, args } } }));
  return ["--mcp-config", file, "--allowedTools", tools.map((tool) => `mcp__${name}__${tool}`).join(",")];
}
