// Codex, through `codex exec`.
import { wireSchema } from "../wire-schema.ts";
import { type Client, jsonIn, type ToolServer } from "./client.ts";

interface Event {
  type?: string;
  message?: string;
  error?: { message?: string };
  item?: { type?: string; text?: string };
  usage?: { input_tokens?: number; cached_input_tokens?: number; output_tokens?: number };
}

const ISOLATION = ["--ignore-user-config", "--ignore-rules", "--ephemeral", "--sandbox", "read-only"];

/** Codex has no one switch for its tools, and its read-only sandbox still lets them read any file. */
const FEATURES_OFF = [
  "hooks",
  "shell_tool",
  "unified_exec",
  "shell_snapshot",
  "view_image",
  "image_generation",
  "browser_use",
  "computer_use",
  "multi_agent",
  "apps",
  "plugins",
  "tool_suggest",
  "goals",
  "sleep_tool",
];

const SETTINGS = {
  ...Object.fromEntries(FEATURES_OFF.map((feature) => [`features.${feature}`, false])),
  "agents.enabled": false,
  "skills.bundled.enabled": false,
  "skills.include_instructions": false,
  // The default of some models is low.
  model_reasoning_effort: "medium",
  web_search: "disabled",
  approval_policy: "never",
  // Leaves out the AGENTS.md of any folder above the working one.
  project_doc_max_bytes: 0,
};

export const client: Client = {
  command({ prompt, model, toolServer, write }) {
    const settings = {
      ...SETTINGS,
      model_instructions_file: write("system.md", prompt.system),
      ...(toolServer && serverSettings(toolServer)),
    };
    const args = [
      ["exec", "-", "--json", "--skip-git-repo-check"],
      model ? ["--model", model] : [],
      ["--output-schema", write("schema.json", JSON.stringify(wireSchema(prompt.schema)))],
      ISOLATION,
      // The values are TOML, which spells these as JSON does.
      Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`]),
    ];
    return { args: args.flat(), input: prompt.user };
  },

  read({ stdout }) {
    const events = stdout.split("\n").flatMap((line) => jsonIn<Event>(line) ?? []);
    const last = (type: string) => events.findLast((event) => event.type === type);
    // An `error` event may only tell of a retry, so it counts only when the turn did not complete.
    const completed = last("turn.completed");
    if (!completed) return { complaint: last("turn.failed")?.error?.message ?? last("error")?.message };
    const answer = events.findLast(({ type, item }) => type === "item.completed" && item?.type === "agent_message");
    const { input_tokens = 0, output_tokens = 0, cached_input_tokens = 0 } = completed.usage ?? {};
    return {
      text: answer?.item?.text ?? "",
      stop: "done",
      usage: { input_tokens, output_tokens, cached_input_tokens },
    };
  },
};

function serverSettings({ name, command, args, tools }: ToolServer): Record<string, unknown> {
  const server = {
    command,
    args,
    enabled_tools: tools,
    required: true,
    default_tools_approval_mode: "approve",
    // Otherwise the model is told only the server's name, and has to search for its tools.
    omit_tools_from: ["deferred"],
  };
  return Object.fromEntries(Object.entries(server).map(([key, value]) => [`mcp_servers.${name}.${key}`, value]));
}
