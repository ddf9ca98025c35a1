// Reads .gitleaks.toml, and the files that it extends, as patterns of ours. docs/moving.md says what carries over.
import * as z from "zod";
import { type Allowlist, EVERY_PATTERN, escapeRegExp, findsSecrets, type UserPattern } from "../support/pattern.ts";
import { type GitleaksFile, parseGitleaksFile, unusable } from "./gitleaks-file.ts";
import { GITLEAKS_CONFIG } from "./locations.ts";
import { patternFaults } from "./secret-patterns.ts";

/** gitleaks follows `extend.path` twice. */
const MOST_FILES = 3;
const OUTSIDE_REPOSITORY = /^(?:[/~]|\.\.\/|\.git\/|\w:)/;

/** Takes a path from the repository's root. */
type Read = (name: string) => Buffer | undefined;

interface Layer extends GitleaksFile {
  readonly name: string;
}

export interface GitleaksConfig {
  /** The files that were read, .gitleaks.toml first. */
  readonly files: readonly string[];
  readonly patterns: readonly UserPattern[];
  /** What the files ask for and does not happen here, a sentence each. */
  readonly leftOut: readonly string[];
}

/** Undefined where there is no .gitleaks.toml. */
export function readGitleaksConfig(read: Read): GitleaksConfig | undefined {
  const bytes = read(GITLEAKS_CONFIG);
  if (bytes === undefined) return undefined;
  const layers = readLayers(GITLEAKS_CONFIG, bytes, read, 1);
  const files = layers.map(({ name }) => name);
  // A rule would otherwise match its own keywords and allowlists in these files.
  const paths = files.map((file) => `^${escapeRegExp(file)}$`);
  const ownFiles: Allowlist = { description: "gitleaks does not scan its own config", paths, implied: true };
  const patterns = combine(layers).map((pattern) =>
    findsSecrets(pattern) ? { ...pattern, allowlists: [...(pattern.allowlists ?? []), ownFiles] } : pattern,
  );
  return { files, patterns, leftOut: [...new Set(layers.flatMap(({ leftOut }) => leftOut))] };
}

/** A file, and then those that it extends. */
function readLayers(name: string, bytes: Buffer, read: Read, count: number): Layer[] {
  const layer = { name, ...parseGitleaksFile(name, bytes) };
  const base = layer.extend.path;
  if (base === undefined) return [layer];
  if (OUTSIDE_REPOSITORY.test(base) || count === MOST_FILES) {
    const why = count === MOST_FILES ? "gitleaks too follows only two" : "it leads out of the repository";
    return [{ ...layer, leftOut: [...layer.leftOut, `${name}: the rules at extend.path do not run, since ${why}.`] }];
  }
  const baseBytes = read(base);
  if (baseBytes === undefined) throw unusable(name, `extend.path names ${base}, which is missing`);
  return [layer, ...readLayers(base, baseBytes, read, count + 1)];
}

/** Lays each file over the one that it extends. */
function combine(layers: readonly Layer[]): UserPattern[] {
  // An id can name a rule that we have not read only if the last file extends gitleaks' defaults, or a file we skipped.
  const bottom = layers.at(-1)?.extend;
  const inheritsUnseen = Boolean(bottom?.use_default || bottom?.path);
  const byId = new Map<string, UserPattern>();
  const disabledBuiltIns: UserPattern[] = [];
  for (const { name, extend, rules, allowlists } of layers.toReversed()) {
    for (const id of extend.disabled_rules ?? []) {
      const isBuiltIn = inheritsUnseen && !findsSecrets(byId.get(id) ?? { name: id });
      if (isBuiltIn) disabledBuiltIns.push(allowedEverywhere(id));
      byId.delete(id);
    }
    for (const rule of [...rules, ...allowlists]) byId.set(rule.name, amend(byId.get(rule.name), rule));
    const empty = rules.find((rule) => !findsSecrets(byId.get(rule.name) ?? rule));
    if (empty && !inheritsUnseen) throw unusable(name, `rule "${empty.name}" has neither a regex nor a path`);
    for (const id of new Set([...rules, ...allowlists].map((rule) => rule.name))) check(name, id, byId);
  }
  return [...byId.values(), ...disabledBuiltIns];
}

/** A disabled rule still runs, so that what it finds is masked and can be listed. */
function allowedEverywhere(id: string): UserPattern {
  return { name: id, gitleaks: true, allowlists: [{ description: `disabledRules has ${id}`, paths: [""] }] };
}

/** A rule with an inherited id: the values that it sets replace the base's, and its lists are added. */
function amend(base: UserPattern | undefined, rule: UserPattern): UserPattern {
  if (base === undefined) return { ...rule, gitleaks: true };
  return {
    ...base,
    regex: rule.regex ?? base.regex,
    path: rule.path ?? base.path,
    entropy: rule.entropy || base.entropy,
    secret_group: rule.secret_group || base.secret_group,
    keywords: [...(base.keywords ?? []), ...(rule.keywords ?? [])],
    allowlists: [...(base.allowlists ?? []), ...(rule.allowlists ?? [])],
  };
}

function check(file: string, id: string, byId: ReadonlyMap<string, UserPattern>): void {
  const pattern = byId.get(id) ?? { name: id };
  const owner = id === EVERY_PATTERN ? "" : ` of rule "${id}"`;
  const [fault] = patternFaults(pattern);
  if (fault) throw unusable(file, `${z.core.toDotPath(fault.path)}${owner} ${fault.message}`);
  const missing = pattern.required?.find(({ name }) => !byId.has(name));
  if (missing) throw unusable(file, `rule "${id}" requires "${missing.name}", which is no rule`);
}
