import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

/** Skips the test, naming what is missing. Under `.ci/run`, which installs everything, it fails instead. */
export function skipWithout(context: TestContext, what: string, present: boolean) {
  if (present) return;
  if (process.env.COMMITBRIEF_TEST_NO_SKIPS) throw new Error(`${what} is missing`);
  context.skip(`${what} is missing`);
}

export function needPrograms(context: TestContext, ...programs: string[]) {
  for (const program of programs) {
    skipWithout(context, program, spawnSync("sh", ["-c", 'command -v "$1"', "sh", program]).status === 0);
  }
}
