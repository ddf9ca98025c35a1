// Will the coding agents run our hook?
import path from "node:path";
import { getNodeValue } from "jsonc-parser";
import type { Repository } from "../../git/repository.ts";
import { readOptionalText } from "../../support/files.ts";
import { AGENT_SETTINGS, AGENTS, type Agent } from "../agents/entries.ts";
import { eventsToRenew, installedAgents, readSettings } from "../agents/settings.ts";
import { JsonText } from "../json-text.ts";
import { shown } from "../layout.ts";
import { InstallRecord } from "../record.ts";
import { attempt, type Check, failure, note, ok } from "./check.ts";

interface OffSwitch {
  readonly key: readonly string[];
  readonly value: boolean;
  /** Where it may stand, the strongest first. */
  readonly files: readonly string[];
}

const OFF_SWITCHES: Readonly<Partial<Record<Agent, OffSwitch>>> = {
  claude: {
    key: ["disableAllHooks"],
    value: true,
    files: [".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"],
  },
  gemini: {
    key: ["hooksConfig", "enabled"],
    value: false,
    files: [".gemini/settings.json", "~/.gemini/settings.json"],
  },
};

export async function checkAgents(repository: Repository): Promise<Check[]> {
  const [present, recorded] = [installedAgents(repository), new InstallRecord(repository).installed];
  const agents = AGENTS.filter((agent) => present.includes(agent) || recorded.includes(agent));
  if (agents.length === 0)
    return [note("No coding agent is guarded; `commitbrief install-hooks --agent NAME` adds one")];
  return (await Promise.all(agents.map((agent) => attempt(() => checkAgent(repository, agent))))).flat();
}

function checkAgent(repository: Repository, agent: Agent): Check[] {
  const { title, file, approval } = AGENT_SETTINGS[agent];
  const events = eventsToRenew(readSettings(repository, agent), agent);
  if (events.length > 0) {
    const problem = `${title} is not guarded: in ${file}, our entry for ${events.join(" and ")} is missing or was changed.`;
    return [failure(problem, `Run: commitbrief install-hooks --agent ${agent}`)];
  }
  return [
    switchedOff(repository, agent) ?? ok(`${title} runs our hook from ${file}`),
    ...(approval ? [note(approval)] : []),
  ];
}

function switchedOff(repository: Repository, agent: Agent): Check | undefined {
  const { key = [], value, files = [] } = OFF_SWITCHES[agent] ?? {};
  const home = repository.env.HOME ?? repository.env.USERPROFILE ?? "";
  for (const place of files) {
    const file = place.startsWith("~") ? path.join(home, place.slice(1)) : path.join(repository.root, place);
    const name = shown(repository, file);
    const node = new JsonText(name, readOptionalText(file) ?? "").find(key);
    if (!node) continue;
    if (getNodeValue(node) !== value) return undefined;
    return failure(
      `${AGENT_SETTINGS[agent].title} runs no hooks, because of ${key.join(".")} in ${name}.`,
      "Take that setting out.",
    );
  }
  return undefined;
}
