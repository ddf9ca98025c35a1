import { createReadStream } from "node:fs";
import path from "node:path";
import { UserError } from "../support/errors.ts";

export interface Input {
  readonly bytes: Buffer;
  /** What an error calls it. */
  readonly source: string;
}

/** The file that a flag names, or the standard input for `-`. `hint` says what to do about one past the limit. */
export async function readInput(file: string, cwd: string, limitMiB: number, hint: string): Promise<Input> {
  const source = file === "-" ? "the standard input" : file;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(path.resolve(cwd, file))) {
    size += chunk.length;
    if (size > limitMiB * 1024 * 1024) {
      throw new UserError(`Cannot read ${source}: it is larger than the limit of ${limitMiB} MiB.`, { hint });
    }
    chunks.push(chunk);
  }
  return { bytes: Buffer.concat(chunks), source };
}
