// Cursor: https://cursor.com/docs/hooks
import { removed } from "../writes/write.ts";
import {
  type Adapter,
  fileOf,
  OTHER_CALL,
  optionalText,
  readShell,
  readToolCall,
  readWrite,
  type Tools,
  text,
} from "./adapter.ts";

const TOOLS: Tools = {
  Shell: readShell,
  Write: readWrite,
  Edit: readWrite,
  StrReplace: readWrite,
  Delete: (input, cwd) => ({ kind: "write", writes: [removed(fileOf(input, cwd))] }),
};

export const cursor: Adapter = {
  canAsk: false,
  read(payload, fallback) {
    const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
    const cwd = payload.cwd || typeof root !== "string" ? fallback : root;
    const event = text(payload, "hook_event_name");
    if (event === "beforeShellExecution") return readShell(payload, cwd);
    if (event === "preToolUse") return readToolCall(payload, cwd, TOOLS);
    // `loop_count` counts the follow-ups that hooks have sent. A turn that the person ended stays ended.
    const isFirstStop = event === "stop" && !payload.loop_count && (payload.status ?? "completed") === "completed";
    return isFirstStop ? { kind: "stop", cwd, session: optionalText(payload, "conversation_id") } : OTHER_CALL;
  },
  reply(decision) {
    if (decision.kind === "pass") return {};
    const { kind, reason } = decision;
    if (kind === "continue") return { followup_message: reason };
    return { permission: "deny", user_message: reason, agent_message: reason };
  },
};
