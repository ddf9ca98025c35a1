// What each agent's adapter provides, and the parts of a payload that several agents spell alike.
import path from "node:path";
import { UserError } from "../../support/errors.ts";
import { isRecord } from "../../support/records.ts";
import { shellWord } from "../../support/shell.ts";
import type { Decision } from "../decide.ts";
import { newContent, type Replacement, replacements, type Write } from "../writes/write.ts";

export type Payload = Readonly<Record<string, unknown>>;

/** What an agent is about to do, in the same terms for every agent. */
export type Call =
  | { readonly kind: "shell"; readonly script: string; readonly cwd: string }
  | { readonly kind: "write"; readonly writes: readonly Write[] }
  | { readonly kind: "stop"; readonly cwd: string; readonly session: string | undefined }
  | { readonly kind: "other" };

export const OTHER_CALL: Call = { kind: "other" };

export interface Adapter {
  /** Whether a hook can have this agent ask the person. */
  readonly canAsk: boolean;
  /** Throws when the payload lacks what its event needs. */
  read(payload: Payload, cwd: string): Call;
  /** The JSON to print. A pass never says "allow", which would skip the agent's own question to the person. */
  reply(decision: Decision): object;
}

/** Turns a tool's input into a call. */
type ReadTool = (input: Payload, cwd: string) => Call;

/** By the tool's name. */
export type Tools = Readonly<Record<string, ReadTool>>;

export function optionalText(payload: Payload, ...keys: string[]): string | undefined {
  return keys.map((key) => payload[key]).find((value) => typeof value === "string");
}

/** The first of these fields that is there. */
export function text(payload: Payload, ...keys: string[]): string {
  const value = optionalText(payload, ...keys);
  if (value === undefined) throw new UserError(`its payload has no "${keys[0]}"`);
  return value;
}

export function readToolCall(payload: Payload, cwd: string, tools: Tools): Call {
  const name = text(payload, "tool_name");
  const read = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!read) return OTHER_CALL;
  if (!isRecord(payload.tool_input)) throw new UserError('its payload has no "tool_input"');
  return read(payload.tool_input, cwd);
}

/** Claude Code, Codex and Gemini CLI send the same payloads, under their own names for the events and tools. */
export function payloadReader(toolEvent: string, stopEvent: string, tools: Tools): Adapter["read"] {
  return (payload, cwd) => {
    const event = text(payload, "hook_event_name");
    if (event === toolEvent) return readToolCall(payload, cwd, tools);
    // `stop_hook_active` is set once a hook has sent the agent back to work.
    const isFirstStop = event === stopEvent && !payload.stop_hook_active;
    return isFirstStop ? { kind: "stop", cwd, session: optionalText(payload, "session_id") } : OTHER_CALL;
  };
}

export const readShell: ReadTool = (input, cwd) => {
  const { command } = input;
  const script = Array.isArray(command) ? command.map(String).map(shellWord).join(" ") : text(input, "command");
  const folder = optionalText(input, "workdir", "dir_path", "directory", "working_directory") ?? "";
  return { kind: "shell", script, cwd: path.resolve(cwd, folder) };
};

export function fileOf(input: Payload, cwd: string): string {
  return path.resolve(cwd, text(input, "file_path", "path", "notebook_path"));
}

/** A whole file, one replacement, or a list of them under `edits`. */
export const readWrite: ReadTool = (input, cwd) => {
  const file = fileOf(input, cwd);
  const edits = Array.isArray(input.edits) ? input.edits.filter(isRecord) : "new_string" in input && [input];
  const write = edits
    ? replacements(file, edits.map(readReplacement))
    : newContent(file, text(input, "content", "contents"));
  return { kind: "write", writes: [write] };
};

function readReplacement(edit: Payload): Replacement {
  return {
    from: optionalText(edit, "old_string") ?? "",
    to: text(edit, "new_string"),
    everywhere: Boolean(edit.replace_all || edit.allow_multiple || Number(edit.expected_replacements) > 1),
  };
}
