// Config as a flat list of values, which makes "later wins, field by field" a loop.
import { isRecord } from "../support/records.ts";
import { type Config, defaultConfig } from "./config.ts";

export interface Entry {
  readonly path: readonly string[];
  readonly value: unknown;
  /** The absolute path of a file, the name of a variable, or `default`. */
  readonly source: string;
}

/** Changed only by editing a file. */
export const FILE_ONLY_KEYS = ["review.sandbox_command", "guard.secret_patterns", "guard.secret_allow"];

/** Every file adds to these, so that a personal list cannot hide the team's. */
const ADDING_KEYS = ["guard.secret_patterns", "guard.secret_allow"];

const KEYS_WITHOUT_EFFECT =
  /^(command|commit|output\.stream|guard\.(token_preflight|injection_scan)|review\.architecture(_file)?)($|\.)/;

export function keyOf({ path }: Pick<Entry, "path">): string {
  return path.join(".");
}

/** Keys of the Go CommitBrief that load and do nothing. */
export function hasNoEffect(entry: Pick<Entry, "path">): boolean {
  return KEYS_WITHOUT_EFFECT.test(keyOf(entry));
}

export function addsUp(entry: Pick<Entry, "path">): boolean {
  return ADDING_KEYS.includes(keyOf(entry));
}

export function isApiKey({ path }: Pick<Entry, "path">): boolean {
  return path.at(-1) === "api_key";
}

/** A list is one value, and so is the map of sandbox commands. */
export function toEntries(value: unknown, source: string, path: readonly string[] = []): Entry[] {
  if (hasNoEffect({ path })) return [{ path, value: null, source }];
  if (!isRecord(value) || FILE_ONLY_KEYS.includes(keyOf({ path }))) return [{ path, value, source }];
  return Object.entries(value).flatMap(([name, child]) => toEntries(child, source, [...path, name]));
}

/** Lays the entries over `base`, in order. */
export function nest<Base extends object>(entries: readonly Pick<Entry, "path" | "value">[], base: Base): Base {
  for (const { path, value } of entries) {
    let parent = base as Record<string, unknown>;
    for (const name of path.slice(0, -1)) {
      if (!Object.hasOwn(parent, name)) parent[name] = {};
      parent = parent[name] as Record<string, unknown>;
    }
    const name = path.at(-1) as string;
    parent[name] = addsUp({ path }) ? [parent[name] ?? [], value].flat() : value;
  }
  return base;
}

export function toConfig(entries: readonly Entry[]): Config {
  return nest(
    entries.filter((entry) => !hasNoEffect(entry)),
    defaultConfig(),
  );
}
