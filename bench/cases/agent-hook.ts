// A coding agent's hook, which runs before each of the agent's commands and edits.
import path from "node:path";
import { agentCommand } from "../../src/install/agents/entries.ts";
import type { Bench } from "../harness/bench.ts";
import { type Contender, ratio } from "../harness/measure.ts";

const ENTRY = ["sh", "-c", agentCommand("claude")];
const COMMAND = [process.execPath, path.resolve("dist/cli.cjs"), "hook", "agent", "claude"];

export default function agentHookCase(bench: Bench): void {
  const folder = bench.repository("project");
  folder.write({ "empty.cjs": "" });
  folder.commitbrief("install-hooks", "--agent", "claude");
  const call = (name: string, command: string[], tool_name: string, tool_input: object): Contender => {
    const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: folder.dir, tool_name, tool_input });
    return { name, folder, command, input };
  };
  const shell = { command: "npm test 2>&1 | tail -20 && git status --short" };
  const write = { file_path: "src/sum.js", content: "export const sum = (a, b) => a + b;\n" };

  const [bare, entry, command] = bench.compare(
    [
      { name: "bare Node", folder, command: [process.execPath, "empty.cjs"] },
      call("a shell command, through the installed entry", ENTRY, "Bash", shell),
      call("a shell command, through `commitbrief hook agent`", COMMAND, "Bash", shell),
      call("a clean write, through the installed entry", ENTRY, "Write", write),
    ],
    { rounds: 101, warmUps: 2 },
  );
  bench.target("the installed entry's time over a bare Node start", ratio(entry, bare), { atMost: 1.3 });
  bench.target("`commitbrief hook agent`'s time over a bare Node start", ratio(command, bare), { atMost: 1.3 });
}
