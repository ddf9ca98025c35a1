// Upgrading a copy that a package manager installed is that manager's job.
import fs from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import type { GitContext } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import { shellWord } from "../support/shell.ts";
import type { Managed, PackageManager } from "./origin.ts";
import { requireWritable } from "./writable.ts";

/** A version, a range or a tag. Any other source has a scheme, a slash or an archive's ending. */
const FROM_REGISTRY = /^(?!\.|.*\.(?:tgz|tar|tar\.gz)$)[\w.^~<>=|* +-]*$/;

/** What to ask for. The bare name means the registry, so it is used only for a copy that came from there. */
function target(source: string | undefined): string {
  if (source === undefined) return "SOURCE";
  return `commitbrief@${FROM_REGISTRY.test(source) ? "latest" : source}`;
}

export function upgradeCommand({ manager, owner, project, source, dev }: Managed): string[] {
  if (project === undefined && manager === "npm") {
    const prefix = path.basename(owner) === "lib" ? path.dirname(owner) : owner;
    return ["npm", "install", "--global", "--prefix", prefix, target(source)];
  }
  // Adding a git URL again would keep the commit in the lock file; updating looks at the listed source afresh.
  const [verb = "", ...rest] =
    source === undefined || FROM_REGISTRY.test(source)
      ? [manager === "npm" ? "install" : "add", ...(dev ? ["-D"] : []), target(source)]
      : [...updateVerb(manager, owner), "commitbrief"];
  if (project !== undefined) return [manager, verb, ...rest];
  return manager === "yarn" ? ["yarn", "global", verb, ...rest] : [manager, verb, "--global", ...rest];
}

function updateVerb(manager: PackageManager, owner: string): string[] {
  if (manager !== "yarn") return ["update"];
  const isModernYarn = [".yarnrc.yml", ".pnp.cjs"].some((file) => fs.existsSync(path.join(owner, file)));
  // Without the flag, `yarn up` would switch to the registry.
  return isModernYarn ? ["up", "--recursive"] : ["upgrade"];
}

export function runnerCommand(source: string | undefined): string {
  return commandLine(["npx", target(source), "install-hooks"]);
}

export function commandLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}

export function handOver(context: GitContext, origin: Managed, command: readonly string[]): void {
  const [program = "", ...args] = command;
  const line = commandLine(command);
  requireWritable(path.join(origin.owner, "node_modules"), line);
  const cwd = origin.project ?? origin.owner;
  // The manager's output is progress, so it goes to stderr.
  const { error, status } = spawn.sync(program, args, { cwd, env: context.env, stdio: ["inherit", 2, 2] });
  if (error)
    throw new UserError(`Cannot start ${program}.`, { hint: `Put it on PATH, then run: ${line}`, cause: error });
  if (status !== 0) throw new UserError(`${program} failed.`, { hint: `Mend what it reports, then run: ${line}` });
}
