import type { Environment } from "../git/run.ts";
import type { Outcome } from "./verdict.ts";

type Check = () => Outcome | Promise<Outcome>;

/** `reviewChecks`, unless COMMITBRIEF_SKIP names them. Nothing skips the check for secrets. */
export function unlessSkipped(env: Environment, reviewChecks: readonly Check[]): readonly Check[] {
  const names: string[] = env.COMMITBRIEF_SKIP?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const say =
    (message: string): Check =>
    () => ({ blocked: false, message });
  if (names.includes("review")) return [say("review and stored findings skipped (COMMITBRIEF_SKIP=review)")];
  return names.length === 0 ? reviewChecks : [say('COMMITBRIEF_SKIP ignored: it only takes "review"'), ...reviewChecks];
}
