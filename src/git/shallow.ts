import path from "node:path";
import { readOptionalText } from "../support/files.ts";
import type { Repository } from "./repository.ts";

/** The commits whose parents a shallow clone has left out. */
export function shallowCommits({ commonDir }: Repository): string[] {
  return readOptionalText(path.join(commonDir, "shallow"))?.match(/\w+/g) ?? [];
}
