// Installs into git's own hooks folder. A hook that is there moves to a sibling folder, under its own name.
import fs from "node:fs";
import path from "node:path";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { entryAt, namesIn, sameEntry } from "./disk.ts";
import { GATED_HOOKS, type GatedHook, layout, shown } from "./layout.ts";
import { managerThatWrote } from "./managers.ts";
import { inPlaceHook, isOurScript, wasEdited } from "./scripts.ts";
import { EXECUTABLE, grouped, move, remove, removeDrafts, removeIfEmpty, type Step, write } from "./steps.ts";

/** What other hook managers add to the name of a hook that is in their way: pre-commit, then lefthook. */
const SET_ASIDE = [".legacy", ".old"];

export function hooksInPlace(repository: Repository): GatedHook[] {
  return GATED_HOOKS.filter((hook) => isOurScript(path.join(layout(repository).hooks, hook)));
}

export function installInPlace(repository: Repository, hook: GatedHook): Step[] {
  const { hooks, keptHooks } = layout(repository);
  const [file, kept] = [path.join(hooks, hook), path.join(keptHooks, hook)];
  const name = shown(repository, file);
  const writeOurs = grouped(`write ${name}`, write(file, inPlaceHook(hook), EXECUTABLE));
  if (!entryAt(file) || isOurScript(file)) return [...saveEdits(repository, file), ...writeOurs];
  if (entryAt(file)?.isDirectory()) {
    throw new UserError(`${name} is a folder, where git expects a script.`, { hint: "Rename it and run this again." });
  }
  // The hook is copied and then replaced, so that git finds one of the two at every moment.
  const keep = [copy(file, kept)];
  // pre-commit's next install would rename our hook onto the one that it had set aside.
  if (entryAt(`${file}.legacy`) && !isOurScript(`${file}.legacy`)) keep.push(copy(`${file}.legacy`, `${kept}.legacy`));
  return [
    ...vacateKept(repository, hook),
    ...grouped(`keep your ${hook} hook running from ${shown(repository, kept)}`, keep),
    ...writeOurs,
  ];
}

export function uninstallInPlace(repository: Repository, hook: GatedHook): Step[] {
  const { hooks, keptHooks } = layout(repository);
  const [file, kept] = [path.join(hooks, hook), path.join(keptHooks, hook)];
  const name = shown(repository, file);
  const first = [...removeDrafts(file), ...remove(draftOf(kept)), ...saveEdits(repository, file)];
  if (entryAt(file) && !isOurScript(file)) return [...first, ...vacateKept(repository, hook)];
  if (entryAt(kept)) return [...first, ...grouped(`put your own hook back at ${name}`, [move(kept, file)])];
  return [...first, ...grouped(`remove ${name}`, remove(file))];
}

/** Drops the links that in-place.sh made, and brings back what a kept hook wrote beside itself. */
export function removeKeptFolder(repository: Repository): Step[] {
  const { hooks, keptHooks } = layout(repository);
  const tidy = (): void => {
    for (const name of namesIn(keptHooks)) {
      const [from, to] = [path.join(keptHooks, name), path.join(hooks, name)];
      const isLink = entryAt(from)?.isSymbolicLink() && fs.readlinkSync(from) === `../hooks/${name}`;
      if (isLink || sameEntry(from, to)) fs.rmSync(from);
      else if (!entryAt(to)) fs.renameSync(from, to);
    }
  };
  return entryAt(keptHooks) ? [{ apply: tidy }, ...removeIfEmpty(keptHooks)] : [];
}

/**
 * Another tool has replaced our hook, so the user's hook that we kept no longer runs. It moves to where that tool put
 * ours, since the tool would have put it there, or else to NAME.replaced. A copy of the hook in use is just removed.
 */
function vacateKept(repository: Repository, hook: GatedHook): Step[] {
  const { hooks, keptHooks } = layout(repository);
  const [file, kept] = [path.join(hooks, hook), path.join(keptHooks, hook)];
  const setAside = SET_ASIDE.map((suffix) => file + suffix).filter(isOurScript);
  const manager = managerThatWrote(kept);
  if (!entryAt(kept) || sameEntry(kept, file) || (manager && manager === managerThatWrote(file))) {
    return [...remove(kept), ...setAside.flatMap(remove)];
  }
  const target = setAside[0] ?? unusedName(`${file}.replaced`);
  return grouped(`move the ${hook} hook that was replaced to ${shown(repository, target)}`, [move(kept, target)]);
}

/** Someone who added lines to our hook should not lose them when it is rewritten or removed. */
function saveEdits(repository: Repository, file: string): Step[] {
  if (!isOurScript(file) || !wasEdited(file) || sameEntry(file, `${file}.edited`)) return [];
  const target = unusedName(`${file}.edited`);
  return grouped(`save the edits to our hook in ${shown(repository, target)}`, [copy(file, target)]);
}

function unusedName(name: string, attempt = 1): string {
  const candidate = attempt === 1 ? name : `${name}-${attempt}`;
  return entryAt(candidate) ? unusedName(name, attempt + 1) : candidate;
}

function draftOf(kept: string): string {
  return `${kept}.draft`;
}

function copy(from: string, to: string): Step {
  const apply = (): void => {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.rmSync(draftOf(to), { force: true });
    // In newer versions of Node, cpSync fails on a link that leads nowhere.
    if (entryAt(from)?.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), draftOf(to));
    else fs.cpSync(from, draftOf(to), { preserveTimestamps: true });
    fs.renameSync(draftOf(to), to);
  };
  return { apply };
}
