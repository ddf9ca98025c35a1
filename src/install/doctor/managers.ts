// What can keep a hook manager from starting the check, although its files name it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseData } from "../../config/data-file.ts";
import type { Repository } from "../../git/repository.ts";
import { isOnPath } from "../../support/command-note.ts";
import { readOptionalText } from "../../support/files.ts";
import { isRecord } from "../../support/records.ts";
import { programToStart } from "../../support/search-path.ts";
import { scriptText } from "../disk.ts";
import { hasRunner } from "../husky-runner.ts";
import { type GatedHook, layout, shown } from "../layout.ts";
import { type HookManager, managersInUse, namesGate } from "../managers.ts";
import { switchesOn } from "../switches.ts";
import { type Check, failure, ok, REINSTALL, warning } from "./check.ts";
import { PATIENCE_MS } from "./launcher.ts";

type Settings = Readonly<Record<string, unknown>>;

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
    (manager.name === "pre-commit" ? checkPreCommit(repository, hook) : undefined) ??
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
  const levels = configsOf(repository, "lefthook").flatMap(({ configFile, data }) =>
    levelsOf(data[hook], hook, hook).map((level) => ({ configFile, ...level })),
  );
  if (!levels.some(({ settings }) => namesGate(String(settings.run), hook))) {
    return failure(`lefthook's config does not start the check under ${hook}.`, `Move our command under ${hook}.`);
  }
  for (const { configFile, name, settings } of levels) {
    const key = ["skip", "only", "glob", "exclude", "file_types", "root"].find((each) => settings[each]);
    if (key) {
      const report = settings[key] === true || !["skip", "only"].includes(key) ? failure : warning;
      return report(`${name}.${key} in ${configFile} makes lefthook skip the check.`, "Take that setting out.");
    }
  }
  if (hook === "pre-push" && !levels.some(({ settings }) => settings.use_stdin)) {
    return failure(
      "pre-push checks nothing, because lefthook keeps the refs from it.",
      "Add `use_stdin: true` to our command.",
    );
  }
  const parallel = hook === "pre-commit" && levels.find(({ settings }) => settings.parallel);
  if (!parallel) return undefined;
  return warning(
    `With ${parallel.name}.parallel in ${parallel.configFile}, a formatter can stage a file after the check has read it.`,
    "Take `parallel: true` out. Until then, only the push checks what is staged late.",
  );
}

interface Level {
  /** The keys that lead to it, as in `pre-commit.commands.lint`. */
  readonly name: string;
  readonly settings: Settings;
}

/** The section of a hook in lefthook's config, then each group on the way to our command, and that command. */
function levelsOf(settings: unknown, name: string, hook: GatedHook): Level[] {
  if (typeof settings !== "object" || settings === null) return [];
  const below = Object.entries(settings).flatMap(([key, value]) => levelsOf(value, `${name}.${key}`, hook));
  // A local file may change our command by its name alone.
  const isOurs = name.endsWith("commitbrief") || ("run" in settings && namesGate(String(settings.run), hook));
  return isRecord(settings) && (isOurs || below.length > 0 || name === hook) ? [{ name, settings }, ...below] : below;
}

function checkPreCommit(repository: Repository, hook: GatedHook): Check | undefined {
  const records = (list: unknown): Settings[] => (Array.isArray(list) ? list.filter(isRecord) : []);
  for (const { configFile, data } of configsOf(repository, "pre-commit")) {
    const ours = records(data.repos)
      .flatMap(({ hooks }) => records(hooks))
      .find(({ id, entry }) => namesGate(`${id} ${entry}`, hook));
    // A hook that is taken from our repository has no `entry` here, and has its defaults from there.
    const defaults = ours?.entry ? { stages: data.default_stages } : { always_run: true };
    const { stages, always_run }: Settings = { ...defaults, ...ours };
    if (Array.isArray(stages) && !stages.some((stage) => hook.endsWith(stage))) {
      return failure(`In ${configFile}, the stages of our hook leave out ${hook}.`, `Give it \`stages: [${hook}]\`.`);
    }
    if (!always_run) {
      return failure(
        `With ${configFile}, pre-commit skips the check when no file matches.`,
        "Give our hook `always_run: true`.",
      );
    }
  }
  return undefined;
}

function configsOf(repository: Repository, name: string): { configFile: string; data: Settings }[] {
  return managersInUse(repository)
    .filter(({ manager }) => manager.name === name)
    .map(({ configFile }) => {
      const text = readOptionalText(path.join(repository.root, configFile)) ?? "";
      const data = configFile.endsWith(".toml")
        ? parseToml(text)
        : configFile.endsWith(".jsonc")
          ? parseJsonc(text)
          : parseData({ name: configFile, text });
      return { configFile, data: isRecord(data) ? data : {} };
    });
}
