// Puts our entries into an agent's project settings, and takes them out again.
import path from "node:path";
import { getNodeValue } from "jsonc-parser";
import type { Repository } from "../../git/repository.ts";
import { UserError } from "../../support/errors.ts";
import { decodeText, readOptionalFile } from "../../support/files.ts";
import { isRecord } from "../../support/records.ts";
import { realPath, scriptText } from "../disk.ts";
import { JsonText, type KeyPath } from "../json-text.ts";
import type { InstallRecord } from "../record.ts";
import { grouped, type Plan, remove, removeIfEmpty, type Step, write } from "../steps.ts";
import { AGENT_SETTINGS, AGENTS, type Agent, agentCommand, OUR_AGENT_COMMAND } from "./entries.ts";

/** A command of ours in a settings file. */
interface Handler {
  readonly event: string;
  /** What to remove with it: its whole entry, unless the user has put other commands there. */
  readonly path: KeyPath;
  readonly command: string;
  readonly matcher: unknown;
}

function settingsFile(repository: Repository, agent: Agent): string {
  return path.join(repository.root, AGENT_SETTINGS[agent].file);
}

export function installedAgents(repository: Repository): Agent[] {
  return AGENTS.filter((agent) => scriptText(settingsFile(repository, agent)).includes(OUR_AGENT_COMMAND));
}

export function installAgent(repository: Repository, record: InstallRecord, agent: Agent): Plan {
  if (repository.bare) {
    throw new UserError("A bare repository has no project settings for an agent.", {
      hint: "Run this in a clone with a work tree.",
    });
  }
  const { file: name, matchers, entry, header = {}, approval } = AGENT_SETTINGS[agent];
  const settings = readSettings(repository, agent);
  if (eventsToRenew(settings, agent).length === 0) return { steps: [], notes: [] };

  const hadEntries = removeHandlers(settings);
  for (const [key, value] of Object.entries(header)) settings.addIfMissing([key], value);
  for (const [event, matcher] of Object.entries(matchers)) {
    settings.append(["hooks", event], entry(agentCommand(agent), matcher));
  }
  const file = settingsFile(repository, agent);
  // Renewing is not recorded, since undoing it would bring the old entries back.
  const steps = hadEntries ? write(realPath(file), settings.text) : record.edit(file, settings.text);
  const notes = [`Commit ${name} to guard your teammates' agents too.`, approval];
  return { steps: grouped(`add our entries to ${name}`, steps), notes: [notes.filter(Boolean).join(" ")] };
}

/** A file that is as we left it gets its bytes back. From any other, our entries are cut out. */
export function uninstallAgent(repository: Repository, record: InstallRecord, agent: Agent): Step[] {
  const file = settingsFile(repository, agent);
  const folder = path.dirname(file);
  const steps = record.isUnchangedSinceEdit(file) ? record.undoEdit(file) : cutOutEntries(repository, agent);
  return [
    ...grouped(`take our entries out of ${AGENT_SETTINGS[agent].file}`, steps),
    ...(record.paths("createdFolders").includes(folder) ? removeIfEmpty(folder) : []),
  ];
}

function cutOutEntries(repository: Repository, agent: Agent): Step[] {
  if (!installedAgents(repository).includes(agent)) return [];
  const file = settingsFile(repository, agent);
  const settings = readSettings(repository, agent);
  removeHandlers(settings);
  const isEmpty = /^\{("version":1)?\}$/.test(settings.text.replace(/\s/g, ""));
  return isEmpty && realPath(file) === file ? remove(file) : write(realPath(file), settings.text);
}

export function readSettings(repository: Repository, agent: Agent): JsonText {
  const { file: name } = AGENT_SETTINGS[agent];
  const bytes = readOptionalFile(settingsFile(repository, agent)) ?? Buffer.of();
  // Decoding refuses other encodings, but drops a byte order mark, which has to be written back.
  decodeText(bytes, name);
  return new JsonText(name, bytes.toString());
}

/** The events that lack our entry as this version writes it. */
export function eventsToRenew(settings: JsonText, agent: Agent): string[] {
  const { matchers } = AGENT_SETTINGS[agent];
  const current = ourHandlers(settings).filter(
    ({ event, command, matcher }) => command === agentCommand(agent) && matcher === matchers[event],
  );
  return Object.keys(matchers).filter((event) => !current.some((handler) => handler.event === event));
}

/** Returns whether there were any. The last goes first, so that the paths of the others hold. */
function removeHandlers(settings: JsonText): boolean {
  const handlers = ourHandlers(settings);
  for (const handler of handlers.toReversed()) settings.remove(handler.path);
  return handlers.length > 0;
}

function ourHandlers(settings: JsonText): Handler[] {
  const node = settings.find(["hooks"]);
  const events: unknown = node && getNodeValue(node);
  return Object.entries(isRecord(events) ? events : {}).flatMap(([event, entries]) =>
    (Array.isArray(entries) ? entries : []).flatMap((entry: unknown, index) =>
      isRecord(entry) ? handlersIn(entry, event, ["hooks", event, index]) : [],
    ),
  );
}

/** Cursor's entries are commands. The others' are groups of them. */
function handlersIn(entry: Record<string, unknown>, event: string, at: KeyPath): Handler[] {
  const group: unknown[] = Array.isArray(entry.hooks) ? entry.hooks : [entry];
  return group.flatMap((handler, index) => {
    const command = isRecord(handler) ? String(handler.command) : "";
    const path = group.length === 1 ? at : [...at, "hooks", index];
    return command.includes(OUR_AGENT_COMMAND) ? { event, path, command, matcher: entry.matcher } : [];
  });
}
