// Whether an edit to a config file touches what the hooks enforce. A new model or language does not.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseData } from "../../config/data-file.ts";
import { isRecord } from "../../support/records.ts";
import { GUARD_KEYS } from "../shell/commitbrief.ts";
import type { Versions } from "./write.ts";

export function changesGuardSettings(file: string, { before, after }: Versions): boolean {
  return !isDeepStrictEqual(guardSettings(file, before), guardSettings(file, after));
}

function guardSettings(file: string, text: string): unknown[] {
  const root = path.basename(file) === "package.json" ? ["commitbrief"] : [];
  const data = parseOrNothing(file, text);
  return GUARD_KEYS.map((key) =>
    [...root, ...key.split(".")].reduce((value, name) => (isRecord(value) ? value[name] : undefined), data),
  );
}

/** A file that does not parse sets nothing, and stops the hooks until it is mended. */
function parseOrNothing(name: string, text: string): unknown {
  try {
    return parseData({ name, text: text.replace(/^\ufeff/, "") });
  } catch {
    return undefined;
  }
}
