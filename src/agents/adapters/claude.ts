// Claude Code: https://code.claude.com/docs/en/hooks
import { OTHER_CALL } from "../call.ts";
import { appended } from "../writes/write.ts";
import {
  type Adapter,
  fileOf,
  optionalText,
  type ReadTool,
  readShell,
  readStop,
  readToolCall,
  readWrite,
  text,
} from "./adapter.ts";

const TOOLS: Readonly<Record<string, ReadTool>> = {
  Bash: readShell,
  PowerShell: (input, cwd) => readShell({ command: asPosix(text(input, "command")) }, cwd),
  Write: readWrite,
  Edit: readWrite,
  MultiEdit: readWrite,
  NotebookEdit: (input, cwd) => ({
    kind: "write",
    writes: [appended(fileOf(input, cwd), optionalText(input, "new_source") ?? "")],
  }),
};

export const claude: Adapter = {
  canAsk: true,
  read(payload, cwd) {
    const event = text(payload, "hook_event_name");
    if (event === "PreToolUse") return readToolCall(payload, cwd, TOOLS);
    return event === "Stop" ? readStop(payload, cwd) : OTHER_CALL;
  },
  reply(decision) {
    if (decision.kind === "pass") return { systemMessage: decision.warning };
    const { kind, reason } = decision;
    if (kind === "continue") return { decision: "block", reason };
    return {
      hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: kind, permissionDecisionReason: reason },
    };
  },
};

/** Respells the parts of PowerShell that a POSIX parser would misread: paths, variables, here-strings and `&`. */
function asPosix(script: string): string {
  return script
    .replaceAll("\\", "/")
    .replace(/`\r?\n/g, " ")
    .replace(/@(['"])\r?\n([\s\S]*?)\n\1@/g, (_, _quote, body: string) => `'${body.replaceAll("'", "")}'`)
    .replace(/\$env:(\w+) *= */gi, "export $1=")
    .replace(/(^|[;\n]) *& /g, "$1");
}
