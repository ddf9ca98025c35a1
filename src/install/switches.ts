// Variables that switch the hooks off, or a part of them: ours, git's, and those of the hook managers.
import type { Environment } from "../support/search-path.ts";

/** Settings of git that decide where it looks for hooks. */
export const HOOKS_SETTING = /\bcore\.hookspath\b|\binclude(if\..*)?\.path\b/i;

export interface Switch {
  /** Who reads it. */
  readonly reader: string;
  readonly name: RegExp;
  readonly value: RegExp;
}

const SWITCHES: readonly Switch[] = [
  { reader: "commitbrief", name: /^COMMITBRIEF_(SKIP|NESTED|CONFIG)$/, value: /./ },
  { reader: "git", name: /^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/, value: HOOKS_SETTING },
  { reader: "husky", name: /^HUSKY$/, value: /^0$/ },
  { reader: "husky 4", name: /^HUSKY_SKIP_HOOKS$/, value: /^(1|true)$/ },
  { reader: "lefthook", name: /^LEFTHOOK$/, value: /^(0|false)$/ },
  { reader: "lefthook", name: /^LEFTHOOK_EXCLUDE$/, value: /commitbrief/i },
  { reader: "pre-commit", name: /^SKIP$/, value: /commitbrief/i },
  { reader: "simple-git-hooks", name: /^SKIP_SIMPLE_GIT_HOOKS$/, value: /^(1|true)$/ },
];

/** The names of the switches that are on; with `reader`, only those that it reads. */
export function switchesOn(env: Environment, reader?: string): string[] {
  const switches = SWITCHES.filter((each) => reader === undefined || each.reader === reader);
  return Object.keys(env).filter((key) =>
    switches.some(({ name, value }) => name.test(key) && value.test(env[key] ?? "")),
  );
}
