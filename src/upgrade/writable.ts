import fs from "node:fs";
import { UserError } from "../support/errors.ts";

/** Stops before anything is downloaded. Raising its own rights is not commitbrief's to do. */
export function requireWritable(dir: string, command: string): void {
  try {
    if (fs.existsSync(dir)) fs.accessSync(dir, fs.constants.W_OK);
  } catch (cause) {
    throw new UserError(`You cannot write to ${dir}.`, { hint: `As a user who can, run: ${command}`, cause });
  }
}
