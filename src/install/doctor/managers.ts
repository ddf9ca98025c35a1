// What can keep a hook manager from starting the check, although its files name it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { parseDocument } from "yaml";
import type { Repository } from "../../git/repository.ts";
import { isOnPath } from "../../support/command-note.ts";
import { programToStart } from "../../support/search-path.ts";
import { scriptText } from "../disk.ts";
import { hasRunner } from "../husky-runner.ts";
import { type GatedHook, layout, shown } from "../layout.ts";
import { type HookManager, managersInUse } from "../managers.ts";
import { switchesOn } from "../switches.ts";
import { type Check, failure, ok, REINSTALL, warning } from "./check.ts";
import { PATIENCE_MS } from "./launcher.ts";

/** For a clone in which only husky's committed block starts the check. */
export function checkHusky(repository: Repository, huskyDir: string, hook: GatedHook): Check {
  const { env } = repository;
  if (!hasRunner(huskyDir, hook)) {
    return failure(
      `${hook} does not run: husky's ${shown(repository, huskyDir)}/_ is missing or incomplete.`,
      REINSTALL,
    );
  }
  const startup = path.join(env.XDG_CONFIG_HOME || path.join(env.HOME ?? "", ".config"), "husky", "init.sh");
  if (/^\s*(export +)?HUSKY=["']?0/m.test(scriptText(startup))) {
    return failure(`${hook} does not run: ${startup} switches husky off.`, "Take HUSKY=0 out of that file.");
  }
  const gap = `${hook} runs through husky alone, so a new worktree, or a branch without our lines, is not checked.`;
  return (
    switchedOff(repository, "husky", hook) ??
    notInstalled(repository, path.dirname(huskyDir), hook) ??
    warning(gap, REINSTALL)
  );
}

export function checkLineEnds(repository: Repository, file: string): Check | undefined {
  if (!/^# >>> commitbrief.*\r\n/m.test(scriptText(file))) return undefined;
  return failure(
    `${shown(repository, file)} has CRLF line ends, which sh cannot read.`,
    `Save it with LF. ${REINSTALL}`,
  );
}

/** `file` is the hook that the manager wrote. */
export function checkManager(repository: Repository, manager: HookManager, file: string, hook: GatedHook): Check {
  return (
    switchedOff(repository, manager.name, hook) ??
    notInstalled(repository, repository.root, hook) ??
    (manager.name === "lefthook" ? checkLefthook(repository, file, hook) : undefined) ??
    ok(`${hook} runs through ${manager.name}`)
  );
}

function switchedOff({ env }: Repository, manager: string, hook: GatedHook): Check | undefined {
  const [name] = switchesOn(env, manager);
  return name ? failure(`${hook} does not run: ${name} tells ${manager} to skip it.`, `Unset ${name}.`) : undefined;
}

function notInstalled(repository: Repository, packageDir: string, hook: GatedHook): Check | undefined {
  const places = [layout(repository).launcher, path.join(packageDir, "node_modules/.bin/commitbrief")];
  // pre-commit builds a copy of its own for a hook that it takes from our repository.
  const buildsItsOwn = managersInUse(repository).some(
    ({ config }) => /id: *commitbrief-/.test(config) && !config.includes("commitbrief hook"),
  );
  if (places.some((place) => existsSync(place)) || isOnPath(repository.env) || buildsItsOwn) return undefined;
  return failure(`${hook} finds no commitbrief to start: no launcher, no dev dependency and none on PATH.`, REINSTALL);
}

function checkLefthook(repository: Repository, file: string, hook: GatedHook): Check | undefined {
  // With this value the hook looks for lefthook, which then runs nothing. A hook that finds none lets git go on.
  const options = { cwd: repository.root, env: { ...repository.env, LEFTHOOK: "false" }, timeout: PATIENCE_MS };
  const { stdout } = spawnSync(programToStart("sh", repository.env), [file], options);
  if (stdout?.includes("Can't find lefthook")) {
    return failure(
      `${hook} does not run: its hook cannot find lefthook.`,
      "Install lefthook, and run: lefthook install",
    );
  }
  for (const { configFile, config } of managersInUse(repository)) {
    const settings = parseDocument(config);
    const ours = ["commitbrief", "zz-commitbrief"].map((name) => [hook, "commands", name]);
    const narrowing = [[hook], ...ours]
      .flatMap((section) => ["skip", "only", "glob", "exclude"].map((key) => [...section, key]))
      .find((key) => settings.getIn(key));
    if (narrowing) {
      const report = settings.getIn(narrowing) === true ? failure : warning;
      return report(`${narrowing.join(".")} in ${configFile} makes lefthook skip the check.`, "Take that setting out.");
    }
    if (hook === "pre-commit" && settings.getIn([hook, "parallel"]) === true) {
      return warning(
        `With pre-commit.parallel in ${configFile}, a formatter can stage a file after the check has read it.`,
        "Take `parallel: true` out. Until then, only the push checks what is staged late.",
      );
    }
  }
  return undefined;
}
