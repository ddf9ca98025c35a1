// What each coding agent's project settings need, for it to run `commitbrief hook agent NAME`.
import { portableCommand } from "../portable-command.ts";

export const AGENTS = ["claude", "codex", "gemini", "cursor"] as const;

export type Agent = (typeof AGENTS)[number];

/** The text by which our entries are recognised. */
export const OUR_AGENT_COMMAND = "commitbrief hook agent";

interface AgentSettings {
  readonly title: string;
  readonly file: string;
  /** The events under `hooks`, each with the tools that it is for. */
  readonly matchers: Readonly<Record<string, string | undefined>>;
  /** Our entry in an event's list. */
  entry(command: string, matcher: string | undefined): object;
  /** What a file needs beside `hooks`. */
  readonly header?: Readonly<Record<string, unknown>>;
  /** Shell that goes to the project's folder, for an agent that may start hooks elsewhere. */
  readonly toProject?: string;
  /** What the person still has to do. */
  readonly approval?: string;
}

const TIMEOUT_SECONDS = 30;

/** Claude Code, Codex and Gemini CLI list their commands in groups, one for each matcher. */
function matcherGroup(timeout: number): AgentSettings["entry"] {
  return (command, matcher) => ({ matcher, hooks: [{ type: "command", command, timeout }] });
}

export const AGENT_SETTINGS: Readonly<Record<Agent, AgentSettings>> = {
  claude: {
    title: "Claude Code",
    file: ".claude/settings.json",
    matchers: { PreToolUse: "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit", Stop: undefined },
    entry: matcherGroup(TIMEOUT_SECONDS),
    toProject: `cd "\${CLAUDE_PROJECT_DIR:-.}"; `,
  },
  codex: {
    title: "Codex",
    file: ".codex/hooks.json",
    matchers: { PreToolUse: "Bash|apply_patch", Stop: undefined },
    entry: matcherGroup(TIMEOUT_SECONDS),
    toProject: '[ -e .git ] || cd "./$(git rev-parse --show-cdup)"; ',
    approval: "Codex skips a new or changed hook until you trust the project, and then the hook with /hooks.",
  },
  gemini: {
    title: "Gemini CLI",
    file: ".gemini/settings.json",
    matchers: { BeforeTool: "run_shell_command|write_file|replace", AfterAgent: undefined },
    entry: matcherGroup(TIMEOUT_SECONDS * 1000),
    approval: "Gemini CLI runs a project's hooks only in a folder that you trust.",
  },
  cursor: {
    title: "Cursor",
    file: ".cursor/hooks.json",
    matchers: { beforeShellExecution: undefined, preToolUse: "Write|Edit|StrReplace|Delete", stop: undefined },
    entry: (command, matcher) => ({ command, matcher, timeout: TIMEOUT_SECONDS }),
    header: { version: 1 },
  },
};

/**
 * It names sh, because an agent may run it in the user's own shell. Every failure becomes status 1, which the agents
 * show as a warning. Status 2 would block every call, even the one that would repair the installation.
 */
export function agentCommand(agent: Agent): string {
  const { toProject = "" } = AGENT_SETTINGS[agent];
  // This runs before every call, so git is not started where the answer is plain.
  const printGitDir = "[ -d .git ] && echo .git || git rev-parse --git-common-dir";
  return `sh -c '${toProject}${portableCommand(`hook agent ${agent}`, printGitDir)} || exit 1'`;
}
