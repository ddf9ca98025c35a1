// Installs through husky 9, and sets husky up on request.
import fs from "node:fs";
import path from "node:path";
import { dependencies } from "../../package.json";
import { readLocalConfig, writeLocalConfig } from "../git/hooks-config.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { isExecutable } from "./disk.ts";
import { blocksIn, hasOwnLines, pinLineEnds, setBlocks } from "./husky-hooks.ts";
import { installRunner, removeRunner } from "./husky-runner.ts";
import { ALL_HOOKS, CLIENT_HOOKS, GATED_HOOKS, type GatedHook, layout, shown, withSlashes } from "./layout.ts";
import { readManifest } from "./manifest.ts";
import type { InstallRecord } from "./record.ts";
import { installRedirect } from "./redirect.ts";
import { hookBeforeHuskyScript } from "./scripts.ts";
import { type Site, usersHook } from "./site.ts";
import { EXECUTABLE, grouped, type Plan, type Step, write } from "./steps.ts";

export function huskyHooks(huskyDir: string): GatedHook[] {
  return GATED_HOOKS.filter((hook) => blocksIn(path.join(huskyDir, hook)).gate);
}

export async function installWithHusky(site: Site, record: InstallRecord, gated: readonly string[]): Promise<Plan> {
  const { repository } = site;
  const dir = site.huskyDir ?? path.join(nearestPackage(repository), ".husky");
  const displaced = site.huskyDir ? [] : hooksDisplacedByHusky(site);
  record.add("huskyDirs", dir);
  record.addFolderIfMissing(dir);

  const blocks = CLIENT_HOOKS.flatMap((hook) => {
    const file = path.join(dir, hook);
    const { gate, earlier } = blocksIn(file);
    return setBlocks(repository, record, file, {
      gate: gate || gated.includes(hook),
      earlier: earlier || displaced.includes(hook),
    });
  });
  const commit = `Commit ${shown(repository, dir)} to share the check. Each clone then needs commitbrief as a dev dependency, or one run of \`commitbrief install-hooks\`.`;
  const shared = [...pinLineEnds(repository, record, dir, true), ...blocks];
  // A new worktree lacks husky's runner, and an older branch lacks our lines. So our own hooks run in front of husky.
  const inFront = await installRedirect(repository, gated, path.join(dir, "_"));
  const plan = { steps: [...shared, ...installRunner(repository, dir)], notes: shared.length > 0 ? [commit] : [] };
  if (site.huskyDir) return { ...plan, steps: [...plan.steps, ...inFront] };

  const setup = await setUpHusky(site, record, dir);
  return { steps: [...plan.steps, ...setup.steps, ...inFront], notes: [...setup.notes, ...plan.notes] };
}

/** Takes the gate out of these hooks. When no other is left, `last` also undoes what installing did to husky itself. */
export async function uninstallFromHusky(
  site: Site,
  record: InstallRecord,
  hooks: readonly string[],
  last: boolean,
): Promise<Plan> {
  const { repository } = site;
  const dirs = [...new Set([...record.paths("huskyDirs"), ...(site.huskyDir ? [site.huskyDir] : [])])];
  const files = dirs.flatMap((dir) => CLIENT_HOOKS.map((hook) => path.join(dir, hook)));
  const blocks = files.flatMap((file) => {
    const { gate, earlier } = blocksIn(file);
    const wanted = { gate: gate && !hooks.includes(path.basename(file)), earlier: earlier && !last };
    return setBlocks(repository, record, file, wanted);
  });
  if (!last) return { steps: blocks, notes: [] };
  blocks.push(...dirs.flatMap((dir) => pinLineEnds(repository, record, dir, false)));

  const { beforeHusky } = record;
  const adopted = beforeHusky && files.some(hasOwnLines) && !beforeHusky.hadHooks;
  if (adopted) return { steps: blocks, notes: ["husky stays set up, because it now runs hooks of yours."] };

  const restore = { apply: () => writeLocalConfig(repository, "core.hooksPath", beforeHusky?.hooksPath) };
  const steps = [
    ...grouped("switch husky off again", beforeHusky && site.huskyDir ? [restore] : []),
    ...blocks,
    ...record.paths("huskyDirs").flatMap((dir) => {
      const manifest = path.join(path.dirname(dir), "package.json");
      return [
        ...removeRunner(repository, dir, beforeHusky !== undefined),
        ...grouped(`take husky out of ${shown(repository, manifest)}`, record.undoEdit(manifest)),
      ];
    }),
  ];
  return { steps, notes: [] };
}

/** git is switched over last, once everything that it will run is there. */
async function setUpHusky(site: Site, record: InstallRecord, dir: string): Promise<Plan> {
  const { repository } = site;
  record.beforeHusky ??= {
    hooksPath: await readLocalConfig(repository, "core.hooksPath"),
    hadHooks: CLIENT_HOOKS.some((hook) => hasOwnLines(path.join(dir, hook))),
  };
  const manifest = addToManifest(repository, record, dir);
  const handOver = hookBeforeHuskyScript(withSlashes(site.hooksPath?.value ?? ""));
  const hooksPath = `${shown(repository, dir)}/_`;
  const switchOver = { apply: () => writeLocalConfig(repository, "core.hooksPath", hooksPath) };
  return {
    steps: [
      ...manifest,
      ...write(layout(repository).hookBeforeHusky, handOver, EXECUTABLE),
      ...grouped(`set core.hooksPath to ${hooksPath}`, [switchOver]),
    ],
    notes: manifest.length > 0 ? ["Run your package manager's install, so that the lock file learns of husky."] : [],
  };
}

/** Makes `npm install` set husky up in every other clone. */
function addToManifest(repository: Repository, record: InstallRecord, huskyDir: string): Step[] {
  const packageDir = path.dirname(huskyDir);
  const manifest = readManifest(packageDir);
  if (!manifest) return [];
  const { scripts, dependencies: runtime, devDependencies } = manifest.data;
  const upToRoot = withSlashes(path.relative(packageDir, repository.root));
  const command = upToRoot ? `cd ${upToRoot} && husky ${shown(repository, huskyDir)}` : "husky";
  if (!scripts?.prepare?.includes("husky")) {
    manifest.set(["scripts", "prepare"], scripts?.prepare ? `${scripts.prepare} && ${command}` : command);
  }
  if (!runtime?.husky && !devDependencies?.husky) manifest.set(["devDependencies", "husky"], dependencies.husky);
  return grouped(`add husky to ${shown(repository, manifest.file)}`, record.edit(manifest.file, manifest.text()));
}

/** The hooks that git runs now, and would stop running once husky has set `core.hooksPath`. */
function hooksDisplacedByHusky(site: Site): string[] {
  const active = ALL_HOOKS.filter((hook) => isExecutable(usersHook(site, hook)));
  const lost = active.find((hook) => !CLIENT_HOOKS.includes(hook));
  if (lost === undefined) return active;
  throw new UserError(
    `husky does not run ${lost} hooks, so ${shown(site.repository, usersHook(site, lost))} would stop.`,
    {
      hint: "Leave out `--manager husky`, or remove that hook.",
    },
  );
}

/** The closest folder with a package.json, from where the user stands; failing that, the top of the work tree. */
function nearestPackage({ root, prefix }: Repository): string {
  let dir = path.resolve(root, prefix);
  while (dir !== root && !fs.existsSync(path.join(dir, "package.json"))) dir = path.dirname(dir);
  return dir;
}
