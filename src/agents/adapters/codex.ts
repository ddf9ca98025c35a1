// Codex: https://developers.openai.com/codex/hooks
import { readPatch } from "../writes/apply-patch.ts";
import { type Adapter, payloadReader, readShell, type Tools, text } from "./adapter.ts";
import { claude } from "./claude.ts";

const TOOLS: Tools = {
  Bash: readShell,
  apply_patch: (input, cwd) => ({ kind: "write", writes: readPatch(text(input, "command", "input", "patch"), cwd) }),
};

export const codex: Adapter = {
  // Codex takes an `ask` for a failed hook, and lets the call go ahead.
  canAsk: false,
  read: payloadReader("PreToolUse", "Stop", TOOLS),
  reply: claude.reply,
};
