// Will git really start the gate here? Follows the way that git takes: hooks folder, hook file, manager, launcher.
import path from "node:path";
import { hooksDirInUse } from "../../git/hooks-config.ts";
import type { Repository } from "../../git/repository.ts";
import { shellWord } from "../../support/shell.ts";
import { entryAt, isExecutable, realPath, scriptText } from "../disk.ts";
import { blocksIn } from "../husky-hooks.ts";
import { hasRunner } from "../husky-runner.ts";
import { defaultHooks, GATED_HOOKS, type GatedHook, layout, shown } from "../layout.ts";
import { isGatedByManager, managerAdvice, managerThatWrote } from "../managers.ts";
import { inPlaceHook, isIntact, redirectedHook, startsGate } from "../scripts.ts";
import { inspectSite, type Site } from "../site.ts";
import { type Check, failure, ok, warning } from "./check.ts";
import { checkLauncher, REINSTALL } from "./launcher.ts";

export async function checkHooks(repository: Repository): Promise<Check[]> {
  const [site, dir] = await Promise.all([inspectSite(repository), hooksDirInUse(repository)]);
  const found = new Map(GATED_HOOKS.map((hook) => [hook, checkHook(site, dir, hook)]));
  const present = GATED_HOOKS.filter((hook) => found.get(hook));
  if (present.length === 0) return [failure("The hooks are not installed.", REINSTALL)];

  const absent = defaultHooks(repository).filter((hook) => !present.includes(hook));
  const advice = site.huskyDir ? [] : managerAdvice(repository, present);
  return [
    ...present.flatMap((hook) => found.get(hook) ?? []),
    ...absent.map((hook) => warning(`${hook} is not installed.`, REINSTALL)),
    ...advice.map(({ problem, remedy }) => warning(problem, remedy)),
    ...checkLauncher(
      repository,
      present.some((hook) => startsGate(path.join(dir, hook))),
    ),
  ];
}

/** Undefined when there is no sign that this hook was ever installed. */
function checkHook(site: Site, dir: string, hook: GatedHook): Check | undefined {
  const { repository, huskyDir } = site;
  const file = path.join(dir, hook);
  const name = shown(repository, file);
  if (startsGate(file) || isGatedByManager(repository, file, hook)) return checkFile(repository, file, hook);
  if (huskyDir && dir === site.hooksDir && blocksIn(path.join(huskyDir, hook)).gate) {
    return checkHusky(repository, huskyDir, hook);
  }

  const { hooks, redirectedHooks } = layout(repository);
  const bypassed = [hooks, redirectedHooks].find((ours) => startsGate(path.join(ours, hook)));
  if (bypassed && realPath(bypassed) !== realPath(dir)) {
    const where = `git looks in ${shown(repository, dir)}, not in ${shown(repository, bypassed)}`;
    return failure(`${hook} does not run: ${where}.`, REINSTALL);
  }
  if (startsGate(`${file}.legacy`) && managerThatWrote(file)) return ok(`${hook} runs through ${name}.legacy`);
  // Someone else's hook, where there is a launcher, has most likely replaced ours.
  if (!entryAt(file) || !entryAt(layout(repository).launcher) || !defaultHooks(repository).includes(hook))
    return undefined;
  const author = managerThatWrote(file)?.name;
  return failure(`${name}${author ? `, written by ${author},` : ""} does not start the check.`, REINSTALL);
}

function checkFile(repository: Repository, file: string, hook: GatedHook): Check {
  const name = shown(repository, file);
  if (!isExecutable(file)) return failure(`${name} is not executable.`, `Run: chmod +x ${shellWord(name)}`);
  const manager = managerThatWrote(file);
  if (manager) return ok(`${hook} runs through ${manager.name}`);
  if (!isIntact(file)) return failure(`${name} was edited or damaged, and may not start the check.`, REINSTALL);
  const isCurrent = [inPlaceHook(hook), redirectedHook(hook, true)].includes(scriptText(file));
  return isCurrent
    ? ok(`${hook} runs from ${name}`)
    : warning(`${name} was edited, or is from another version.`, REINSTALL);
}

function checkHusky(repository: Repository, huskyDir: string, hook: GatedHook): Check {
  const { env } = repository;
  const name = shown(repository, path.join(huskyDir, hook));
  if (!hasRunner(huskyDir, hook)) {
    return failure(
      `${hook} does not run: husky's ${shown(repository, huskyDir)}/_ is missing or incomplete.`,
      REINSTALL,
    );
  }
  if (env.HUSKY === "0") return failure(`${hook} does not run: HUSKY=0 switches husky off.`, "Unset HUSKY.");
  const startup = path.join(env.XDG_CONFIG_HOME || path.join(env.HOME ?? "", ".config"), "husky", "init.sh");
  if (/^(export +)?HUSKY=["']?0/m.test(scriptText(startup))) {
    return failure(`${hook} does not run: ${startup} switches husky off.`, "Take HUSKY=0 out of that file.");
  }
  if (scriptText(path.join(huskyDir, hook)).includes("\r\n")) {
    const rule = `${shown(repository, huskyDir)}/* text eol=lf`;
    return failure(
      `${name} has CRLF line ends, which sh cannot read.`,
      `Save it with LF, and add to .gitattributes: ${rule}`,
    );
  }
  return ok(`${hook} runs through husky, from ${name}`);
}
