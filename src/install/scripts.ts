// Turns the files in hooks/ into the scripts that get installed.
import chain from "../../hooks/chain.sh?raw";
import handOver from "../../hooks/hand-over.sh?raw";
import hookBeforeHusky from "../../hooks/hook-before-husky.sh?raw";
import inPlace from "../../hooks/in-place.sh?raw";
import launcher from "../../hooks/launcher.sh?raw";
import redirected from "../../hooks/redirected.sh?raw";
import { quickDigest } from "../support/digest.ts";
import { shellWord } from "../support/shell.ts";
import { entryAt, scriptText } from "./disk.ts";
import type { GatedHook } from "./layout.ts";

/** In every script of ours, in every version. */
const SIGNATURE = "\n# Written by `commitbrief install-hooks";

const SEAL = "# Lines added below never run. Checksum: ";

const OPENING_COMMENTS = /^(#.*\n)+/;

/**
 * Joins the parts, puts each value in the place of its `'@name@'`, and drops the notes to the linter.
 * The code goes between braces, so that a script which was cut short is a syntax error instead of a pass.
 */
function render(parts: readonly string[], values: Readonly<Record<string, string>>): string {
  return `${parts.join("\n")}}\n`
    .replace(/^ *# shellcheck .*\n/gm, "")
    .replace(OPENING_COMMENTS, "$&{\n")
    .replace(/'@(\w+)@'/g, (_, name: string) => shellWord(values[name] ?? ""));
}

export function inPlaceHook(hook: GatedHook): string {
  return sealed(render([inPlace, chain], { hook }));
}

/** Ends a script with its own digest, by which any later version can tell that someone has edited it. */
function sealed(script: string): string {
  return `${script}${SEAL}${quickDigest(Buffer.from(script))}\n`;
}

export function wasEdited(file: string): boolean {
  const text = scriptText(file);
  return text !== sealed(text.split(SEAL)[0] ?? "");
}

/** Whether the script is as some version wrote it, up to lines that never run. */
export function isIntact(file: string): boolean {
  const text = scriptText(file);
  // 0.1.0 did not seal redirected hooks.
  return text.startsWith(sealed(text.split(SEAL)[0] ?? "")) || text.endsWith('\n. "$launcher"\n');
}

export function redirectedHook(hook: string, gated: boolean): string {
  return sealed(render([redirected, gated ? chain : handOver], { hook }));
}

export function launcherScript(values: { node: string; installation: string; owned: string; copy: string }): string {
  return render([launcher], values);
}

export function hookBeforeHuskyScript(hooksPath: string): string {
  return render([hookBeforeHusky], { hooksPath });
}

export function isOurScript(file: string): boolean {
  return entryAt(file)?.isFile() === true && scriptText(file).includes(SIGNATURE);
}

/** Whether a script of ours starts the gate, rather than only handing over. */
export function startsGate(file: string): boolean {
  return isOurScript(file) && scriptText(file).includes("/commitbrief/bin/commitbrief");
}
