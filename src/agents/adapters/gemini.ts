// Gemini CLI: docs/hooks/reference.md in its package.
import { type Adapter, payloadReader, readShell, readWrite } from "./adapter.ts";

const TOOLS = { run_shell_command: readShell, write_file: readWrite, replace: readWrite };

export const gemini: Adapter = {
  canAsk: false,
  read: payloadReader("BeforeTool", "AfterAgent", TOOLS),
  // After the agent's turn, the reason of a denial becomes its next prompt.
  reply: (decision) =>
    decision.kind === "pass" ? { systemMessage: decision.warning } : { decision: "deny", reason: decision.reason },
};
