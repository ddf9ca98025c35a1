// Gemini CLI, in headless mode. It takes no schema, so the system prompt alone describes the reply.
import { NO_USAGE, type Usage } from "../../findings/report.ts";
import { addUsage } from "../usage.ts";
import { type Client, jsonIn, type ToolServer, WORKING_FOLDER } from "./client.ts";

type Tokens = Partial<Record<"prompt" | "candidates" | "thoughts" | "cached", number>>;

interface Output {
  response?: string;
  stats?: { models?: Record<string, { tokens?: Tokens }> };
  error?: { message?: string };
}

const ESCAPES = "In the user's message, one backslash has been put before every @. It is not part of the code.";

export const client: Client = {
  command({ prompt, model, toolServer, write }) {
    write(`${WORKING_FOLDER}/.gemini/settings.json`, JSON.stringify(settings(toolServer)));
    const args = [
      ["-o", "json", "--skip-trust", "-e", "none"],
      model ? ["-m", model] : [],
      ["--allowed-mcp-server-names", toolServer?.name ?? "none"],
    ];
    return {
      args: args.flat(),
      // An @path would be replaced by that file's content. The model sees the backslash, and is told so.
      input: prompt.user.replaceAll("@", "\\@"),
      env: {
        GEMINI_SYSTEM_MD: write("system.md", `${prompt.system}\n\n${ESCAPES}`),
        // --skip-trust takes effect after the settings are read, so with it alone those above would be ignored.
        GEMINI_CLI_TRUST_WORKSPACE: "true",
      },
    };
  },

  read({ stdout, stderr }) {
    const { response, stats, error } = jsonIn<Output>(stdout) ?? jsonIn<Output>(stderr) ?? {};
    if (error || response === undefined) return { complaint: error?.message };
    // It may ask a second model which one to use.
    const usage = Object.values(stats?.models ?? {}).map(({ tokens = {} }) => usageOf(tokens));
    // A quote has to match the code, so the backslash comes off again. In JSON it is doubled.
    return { text: response.replace(/\\\\?@/g, "@"), stop: "done", usage: usage.reduce(addUsage, NO_USAGE) };
  },
};

/** The working folder's settings win over the user's. */
function settings(server: ToolServer | undefined): object {
  return {
    // Every tool that is not listed here is denied, those of MCP servers too.
    tools: { core: server?.tools.map((tool) => `mcp_${server.name}_${tool}`) ?? [] },
    // With no markers, it does not look for a GEMINI.md in the folders above.
    context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
    experimental: { enableAgents: false },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    advanced: { ignoreLocalEnv: true },
    privacy: { usageStatisticsEnabled: false },
    mcpServers: server && { [server.name]: { command: server.command, args: server.args, trust: true } },
  };
}

function usageOf({ prompt = 0, candidates = 0, thoughts = 0, cached = 0 }: Tokens): Usage {
  return { input_tokens: prompt, output_tokens: candidates + thoughts, cached_input_tokens: cached };
}
