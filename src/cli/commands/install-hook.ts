// The Go CommitBrief's spelling of `install-hooks` and `uninstall-hooks`.
import { Command } from "commander";
import { withOptions } from "../flags.ts";
import { type PlanFlags, planOptions } from "../hook-plans.ts";
import { type DefineCommand, examples } from "../invocation.ts";
import { installHooks } from "./install-hooks.ts";
import { uninstallHooks } from "./uninstall-hooks.ts";

interface Flags extends PlanFlags {
  uninstall?: boolean;
}

export const define: DefineCommand = (invocation) =>
  withOptions(new Command("install-hook"), planOptions())
    .option("--uninstall", "remove the hooks")
    .addHelpText("after", examples({ "install-hook --hook pre-commit": "The same as install-hooks --hook pre-commit" }))
    .action(invocation.action((flags: Flags) => (flags.uninstall ? uninstallHooks : installHooks)(invocation, flags)));
