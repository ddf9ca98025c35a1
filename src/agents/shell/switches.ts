// Variables that switch the hooks off: ours, git's, and those of the hook managers.
import { type Concern, skipsHooks } from "../decide.ts";
import type { Command } from "./command.ts";

/** Settings of git that decide where it looks for hooks. */
export const HOOKS_SETTING = /\bcore\.hookspath\b|\binclude(if\..*)?\.path\b/i;

const ANY_VALUE = /./;
const NAMES_US = /commitbrief/i;

const SWITCHES: readonly [name: RegExp, value: RegExp][] = [
  [/^COMMITBRIEF_(SKIP|NESTED|CONFIG)$/, ANY_VALUE],
  [/^HUSKY$/, /^0$/],
  [/^LEFTHOOK$/, /^(0|false)$/],
  [/^(HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS)$/, /^(1|true)$/],
  [/^(SKIP|LEFTHOOK_EXCLUDE)$/, NAMES_US],
  [/^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/, HOOKS_SETTING],
];

/** Words that suggest that a program other than git will commit or push. `HUSKY=0 npm ci` has none, and is harmless. */
const MAY_COMMIT = /\b(commit|push|release|publish|version|deploy|ship|cz|pr)\b|\.sh\b/i;

export function switchesIn({ variables }: Command): Concern[] {
  return Object.entries(variables)
    .filter(([name, value = ""]) => SWITCHES.some(([names, values]) => names.test(name) && values.test(value)))
    .map(([name, value]) => skipsHooks(value === "0" ? `${name}=0` : `setting ${name}`));
}

export function mayCommit({ program, args }: Command): boolean {
  return !/^(echo|printf|grep|rg|cat|ls|cd|test)$/.test(program) && MAY_COMMIT.test([program, ...args].join(" "));
}
