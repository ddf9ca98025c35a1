// Claude Code: https://code.claude.com/docs/en/hooks
import { appended } from "../writes/write.ts";
import {
  type Adapter,
  fileOf,
  optionalText,
  payloadReader,
  readShell,
  readWrite,
  type Tools,
  text,
} from "./adapter.ts";

const TOOLS: Tools = {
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
  read: payloadReader("PreToolUse", "Stop", TOOLS),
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
