// When a variable that switches the hooks off matters to a command.
import { switchesOn } from "../../install/switches.ts";
import { type Concern, skipsHooks } from "../decide.ts";
import type { Command } from "./command.ts";

/** Words that suggest that a program other than git will commit or push. `HUSKY=0 npm ci` has none, and is harmless. */
const MAY_COMMIT = /\b(commit|push|release|publish|version|deploy|ship|cz|pr)\b|\.sh\b/i;

export function switchesIn({ variables }: Command): Concern[] {
  return switchesOn(variables).map((name) => skipsHooks(variables[name] === "0" ? `${name}=0` : `setting ${name}`));
}

export function mayCommit({ program, args }: Command): boolean {
  return !/^(echo|printf|grep|rg|cat|ls|cd|test)$/.test(program) && MAY_COMMIT.test([program, ...args].join(" "));
}
