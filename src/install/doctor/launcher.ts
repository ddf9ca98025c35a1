// Does the launcher start commitbrief, and which version?
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import path from "node:path";
import type { Repository } from "../../git/repository.ts";
import { programToStart } from "../../support/search-path.ts";
import { VERSION } from "../../support/version.ts";
import { entryAt, isExecutable, namesIn } from "../disk.ts";
import { layout, shown } from "../layout.ts";
import { isWholeCopy } from "../program.ts";
import { type Check, failure, ok, REINSTALL, warning } from "./check.ts";

export const PATIENCE_MS = 20_000;

/** Unless the launcher is `required`, the hooks come from a manager and can use a commitbrief on PATH instead. */
export function checkLauncher(repository: Repository, required: boolean): Check[] {
  const { launcher, programs } = layout(repository);
  const name = shown(repository, launcher);
  if (!entryAt(launcher)) {
    return required
      ? [failure(`${name} is missing, so the hooks block everything.`, REINSTALL)]
      : [
          warning(
            "This clone has no launcher, so the hooks work only where Node and commitbrief are on PATH.",
            REINSTALL,
          ),
        ];
  }
  if (!isExecutable(launcher)) return [failure(`${name} is not executable.`, REINSTALL)];

  const { cwd, env } = repository;
  const run = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync(programToStart("sh", env), [launcher, ...args], { cwd, env, encoding: "utf8", timeout: PATIENCE_MS });
  // A push of no refs goes through the launcher and the gate, and changes nothing.
  const trial = run("hook", "pre-push");
  if (trial.error)
    return [warning(`${name} was not tried: ${trial.error.message}`, "Run this from Git Bash, or wherever sh is.")];
  const [said] = /(?<=^commitbrief: ).*/m.exec(trial.stderr) ?? [];
  if (said === undefined) return [failure(`${name}, or the program that it starts, is damaged.`, REINSTALL)];
  if (said.startsWith("the check could not")) return [failure(`From ${name}, ${said}`, REINSTALL)];

  const version = run("--version").stdout.trim() || "of an unknown version";
  const hasCopy = namesIn(programs).some((copy) => isWholeCopy(path.join(programs, copy)));
  return [
    version === VERSION
      ? ok(`The launcher starts commitbrief ${version}`)
      : warning(`The hooks run commitbrief ${version}, and this is ${VERSION}.`, REINSTALL),
    ...(hasCopy ? [] : [failure(`The copy of commitbrief in ${shown(repository, programs)} is damaged.`, REINSTALL)]),
  ];
}
