// Upgrading a copy that a package manager installed is that manager's job.
import fs from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import type { GitPlace } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import { shellWord } from "../support/shell.ts";
import type { Managed } from "./origin.ts";
import { requireWritable } from "./writable.ts";

/** A version, a range or a tag. Any other source has a scheme, a slash or an archive's ending. */
const FROM_REGISTRY = /^(?!\.|.*\.(?:tgz|tar|tar\.gz)$)[\w.^~<>=|* +-]*$/;

/** What to ask for. The bare name means the registry, so it is used only for a copy that came from there. */
function target(source: string | undefined): string {
  if (source === undefined) return "SOURCE";
  return `commitbrief@${FROM_REGISTRY.test(source) ? "latest" : source}`;
}

export function upgradeCommand(origin: Managed): string[] {
  const { manager, owner, project, source } = origin;
  if (project !== undefined) return projectCommand(origin);
  if (manager === "yarn") return ["yarn", "global", "add", target(source)];
  if (manager !== "npm") return [manager, "add", "--global", target(source)];
  const prefix = path.basename(owner) === "lib" ? path.dirname(owner) : owner;
  return ["npm", "install", "--global", "--prefix", prefix, target(source)];
}

function projectCommand({ manager, owner, source, dev }: Managed): string[] {
  if (source === undefined || FROM_REGISTRY.test(source)) {
    return [manager, manager === "npm" ? "install" : "add", ...(dev ? ["-D"] : []), target(source)];
  }
  // Adding a git URL again would keep the commit in the lock file. These look at the listed source afresh.
  if (manager !== "yarn") return [manager, "update", "commitbrief"];
  const isModernYarn = fs.existsSync(path.join(owner, ".yarnrc.yml")) || fs.existsSync(path.join(owner, ".pnp.cjs"));
  return isModernYarn ? ["yarn", "up", "--recursive", "commitbrief"] : ["yarn", "upgrade", "commitbrief"];
}

export function runnerCommand(source: string | undefined): string {
  return commandLine(["npx", target(source), "install-hooks"]);
}

export function commandLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}

export function handOver(place: GitPlace, origin: Managed, command: readonly string[]): void {
  const [program = "", ...args] = command;
  const line = commandLine(command);
  requireWritable(path.join(origin.owner, "node_modules"), line);
  const cwd = origin.project ?? origin.owner;
  // The manager's output is progress, so it goes to stderr.
  const { error, status } = spawn.sync(program, args, { cwd, env: place.env, stdio: ["inherit", 2, 2] });
  if (error)
    throw new UserError(`Cannot start ${program}.`, { hint: `Put it on PATH, then run: ${line}`, cause: error });
  if (status !== 0) throw new UserError(`${program} failed.`, { hint: `Mend what it reports, then run: ${line}` });
}
