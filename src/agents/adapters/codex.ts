// Codex: https://developers.openai.com/codex/hooks
import { OTHER_CALL } from "../call.ts";
import { readPatch } from "../writes/apply-patch.ts";
import { type Adapter, type ReadTool, readShell, readStop, readToolCall, text } from "./adapter.ts";
import { claude } from "./claude.ts";

const TOOLS: Readonly<Record<string, ReadTool>> = {
  Bash: readShell,
  apply_patch: (input, cwd) => ({ kind: "write", writes: readPatch(text(input, "command", "input", "patch"), cwd) }),
};

export const codex: Adapter = {
  // Codex takes an `ask` for a failed hook, and lets the call go ahead.
  canAsk: false,
  read(payload, cwd) {
    const event = text(payload, "hook_event_name");
    if (event === "PreToolUse") return readToolCall(payload, cwd, TOOLS);
    return event === "Stop" ? readStop(payload, cwd) : OTHER_CALL;
  },
  reply: claude.reply,
};
