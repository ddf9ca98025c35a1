// The commands of commitbrief and of the hook managers that take hooks out or excuse findings.
import { type Concern, excusesFinding, skipsHooks } from "../decide.ts";
import type { Command } from "./command.ts";
import { hasOption, splitArguments } from "./options.ts";

/** The config keys that decide what the hooks enforce. */
export const GUARD_KEYS = ["guard", "hooks", "cache"];

/** As a command, as the folder or address that npx takes, and as the file that Node takes. */
const OUR_NAMES = /^(commitbrief(\.git|-[\d.]+\.tgz)?|cli\.cjs)$/;
const HOOK_MANAGERS = /^(lefthook|pre[-_]commit|prek|husky)$/;

export function inspectOwnCommand({ program, args }: Command): Concern[] {
  const split = splitArguments(args, { short: "C", long: ["reason", "intent"] });
  const [name, action, key = ""] = split.operands;
  if (HOOK_MANAGERS.test(program) && name === "uninstall") return [skipsHooks(`${program} uninstall`)];
  if (/^(npm|pnpm|yarn|lerna)$/.test(program) && hasOption(split, "--no-commit-hooks")) {
    return [skipsHooks("--no-commit-hooks")];
  }
  if (!OUR_NAMES.test(program) || name === "help" || hasOption(split, "-h", "--help", "--dry-run")) return [];

  if (name === "uninstall-hooks" || hasOption(split, "--uninstall")) return [skipsHooks("commitbrief uninstall-hooks")];
  const isGuardKey = GUARD_KEYS.some((guarded) => `${key}.`.startsWith(`${guarded}.`));
  const excuses: Readonly<Record<string, boolean>> = {
    allow: name === "allow" && !hasOption(split, "--list", "--remove"),
    "--update-baseline": hasOption(split, "--update-baseline"),
    "config, on a setting of the hooks": name === "config" && action !== "get" && isGuardKey,
    "cache, which would drop stored findings": name === "cache" && (action === "clear" || action === "prune"),
    "init --force, which replaces the policy": name === "init" && hasOption(split, "--force", "-f"),
    trust: name === "trust" && !hasOption(split, "--revoke", "--list"),
  };
  return Object.keys(excuses).flatMap((what) => (excuses[what] ? excusesFinding(`commitbrief ${what}`) : []));
}
