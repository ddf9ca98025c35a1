// One run of an agent's hook: read the payload, look at what the call would do, decide, and reply.
import path from "node:path";
import type { GitContext } from "../git/run.ts";
import type { Agent } from "../install/agents/entries.ts";
import { errorMessage, UserError } from "../support/errors.ts";
import { isRecord } from "../support/records.ts";
import { printableLine } from "../support/text.ts";
import { type Adapter, type Call, optionalText, type Payload } from "./adapters/adapter.ts";
import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { cursor } from "./adapters/cursor.ts";
import { gemini } from "./adapters/gemini.ts";
import { type Concern, decide } from "./decide.ts";
import { inspectScript } from "./shell/inspect-script.ts";
import { inspectWrites } from "./writes/inspect-writes.ts";

const ADAPTERS: Readonly<Record<Agent, Adapter>> = { claude, codex, gemini, cursor };

export interface Answer {
  readonly reply: object;
  readonly warning?: string;
}

/** Never throws. A fault of ours must not keep an agent from working, so it lets the call go on, with a warning. */
export async function answerAgent(agent: Agent, readInput: () => string, context: GitContext): Promise<Answer> {
  const adapter = ADAPTERS[agent];
  try {
    const payload = parsePayload(readInput());
    const call = adapter.read(payload, path.resolve(context.cwd, optionalText(payload, "cwd") ?? ""));
    return { reply: adapter.reply(decide(await inspectCall(call, agent, context), adapter.canAsk)) };
  } catch (error) {
    const { maskSecrets } = await import("../leaks/scanner.ts");
    const warning = `commitbrief: warning: this call was not checked: ${printableLine(maskSecrets(errorMessage(error)))}`;
    return { reply: adapter.reply({ kind: "pass", warning }), warning };
  }
}

function parsePayload(input: string): Payload {
  try {
    // On Windows, Cursor writes a byte order mark first.
    const payload: unknown = JSON.parse(input.trim());
    if (isRecord(payload)) return payload;
  } catch {
    // The parser's own message quotes the input.
  }
  throw new UserError("its payload is not a JSON object");
}

async function inspectCall(call: Call, agent: Agent, { env }: GitContext): Promise<Concern[]> {
  switch (call.kind) {
    case "shell":
      return inspectShellCall(call.script, { cwd: call.cwd, env });
    case "write":
      return inspectWrites(call.writes, env);
    case "stop": {
      const { findingsToHandBack } = await import("./stop.ts");
      return findingsToHandBack({ cwd: call.cwd, env }, call.session && `${agent} ${call.session}`);
    }
    case "other":
      return [];
  }
}

async function inspectShellCall(script: string, context: GitContext): Promise<Concern[]> {
  // git is asked for its aliases only when the script has a git command that could be one.
  let mayUseAlias = false;
  let effects = inspectScript(script, context, () => {
    mayUseAlias = true;
    return undefined;
  });
  if (mayUseAlias && effects.concerns.length === 0) {
    const aliases = await (await import("../git/aliases.ts")).readAliases(context);
    effects = inspectScript(script, context, (name) => aliases.get(name.toLowerCase()));
  }
  // The call is denied in any case. An error in reading its writes would turn that into a warning.
  if (effects.concerns.some(({ kind }) => kind === "skips-hooks")) return effects.concerns;
  return [...effects.concerns, ...(await inspectWrites(effects.writes, context.env))];
}
