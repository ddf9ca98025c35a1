// What `hook agent NAME` runs. An agent starts it before every command and edit, so it imports little statically.
import { readFileSync, writeFileSync } from "node:fs";
import { AGENTS } from "../install/agents/entries.ts";
import { Exit } from "../support/exit.ts";
import { answerAgent } from "./answer.ts";
import { inspectScript } from "./shell/inspect-script.ts";

const [STDIN, STDOUT, STDERR] = [0, 1, 2];

const [name, ...surplus] = process.argv.slice(process.argv.indexOf("agent", 2) + 1);
const agent = AGENTS.find((known) => known === name);
if (!agent || surplus.length > 0) {
  writeFileSync(STDERR, `commitbrief: \`hook agent\` takes one name: ${AGENTS.join(", ")}.\n`);
  process.exit(Exit.couldNotRun);
}

// `process.stdin` and `process.stdout` would load the stream modules.
answerAgent(agent, () => readFileSync(STDIN, "utf8"), { cwd: process.cwd(), env: process.env }).then(
  ({ reply, warning }) => {
    if (warning) writeFileSync(STDERR, `${warning}\n`);
    writeFileSync(STDOUT, `${JSON.stringify(reply)}\n`);
    process.exit(Exit.pass);
  },
);

/** See gate/code-cache.ts. */
export function rehearse(): void {
  inspectScript(
    `cd src && A=1 npm test -- "$B" 'c' 2>&1 | tail -n 5; git status --short`,
    { cwd: "/", env: {} },
    () => undefined,
  );
}
