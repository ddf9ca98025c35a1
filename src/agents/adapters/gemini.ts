// Gemini CLI: docs/hooks/reference.md in its package.
import { OTHER_CALL } from "../call.ts";
import { type Adapter, readShell, readStop, readToolCall, readWrite, text } from "./adapter.ts";

const TOOLS = { run_shell_command: readShell, write_file: readWrite, replace: readWrite };

export const gemini: Adapter = {
  canAsk: false,
  read(payload, cwd) {
    const event = text(payload, "hook_event_name");
    if (event === "BeforeTool") return readToolCall(payload, cwd, TOOLS);
    return event === "AfterAgent" ? readStop(payload, cwd) : OTHER_CALL;
  },
  // After the agent's turn, the reason of a denial becomes its next prompt.
  reply: (decision) =>
    decision.kind === "pass" ? { systemMessage: decision.warning } : { decision: "deny", reason: decision.reason },
};
