// Lists the exceptions that a file holds, for people to audit.

import type { SecretAllowance } from "../config/config.ts";
import { type Entry, keyOf } from "../config/entries.ts";
import { parseGitleaksFile } from "../config/gitleaks-file.ts";
import { IGNORE_FILE } from "../config/ignore-file.ts";
import { ALLOWED, BASELINE, GITLEAKS_IGNORE, POLICY } from "../config/locations.ts";
import { configEntriesIn, isTeamConfig } from "../config/read-files.ts";
import type { WrittenException } from "../findings/excused.ts";
import { decodeText } from "../support/files.ts";
import { type Allowlist, EVERY_PATTERN, type UserPattern } from "../support/pattern.ts";
import { type Acceptance, hasExpired } from "./acceptance.ts";
import { parseAllowed } from "./allowed.ts";
import { parseBaseline } from "./baseline.ts";
import { parseGitleaksIgnore } from "./gitleaks-ignore.ts";
import { parsePolicy } from "./schema.ts";

type Lister = (file: string, bytes: Buffer) => WrittenException[];

/** Undefined for a path that is none of the files in which a team writes exceptions. */
export function listerFor(file: string): Lister | undefined {
  if (file === ALLOWED) return (_, bytes) => listAcceptances("allowed.yml", ALLOWED, parseAllowed(bytes));
  // A baseline is personal, but one that a change commits counts in CI too.
  if (file === BASELINE) return (_, bytes) => listAcceptances("baseline", file, parseBaseline(decodeText(bytes, file)));
  if (file === GITLEAKS_IGNORE) return listGitleaksIgnore;
  if (/gitleaks.*\.toml$/i.test(file)) return listGitleaksFile;
  if (file === IGNORE_FILE) return listIgnoreFile;
  if (file.replace(/yaml$/, "yml") === POLICY) return listPolicy;
  return isTeamConfig(file)
    ? (_, bytes) => configEntriesIn(file, bytes).flatMap((entry) => listEntry(file, entry))
    : undefined;
}

export function listAcceptances(
  by: WrittenException["by"],
  file: string,
  entries: readonly Acceptance[],
): WrittenException[] {
  return entries.map((entry) => {
    const { fingerprint, reason, until } = entry;
    const covers = [entry.rule_id ?? "a finding", entry.file].filter(Boolean).join(" in ");
    return { by, file, covers, fingerprint, reason, until, ...(hasExpired(entry) && { inactive: "expired" }) };
  });
}

/** For one value of the config, which `file` sets. */
export function listEntry(file: string, entry: Entry): WrittenException[] {
  const key = keyOf(entry);
  if (key === "guard.secret_patterns") return listAllowlists(file, entry.value as UserPattern[]);
  if (key === "guard.gitleaks" && entry.value === false)
    return [{ by: "setting", file, covers: "guard.gitleaks: false" }];
  if (key !== "guard.secret_allow") return [];
  return (entry.value as SecretAllowance[]).map(({ path, pattern, fingerprint, reason }) => {
    const covers = [pattern ?? (fingerprint ? "a secret" : "every secret"), path].filter(Boolean).join(" in ");
    return { by: "secret_allow", file, covers, fingerprint, reason };
  });
}

function listAllowlists(file: string, patterns: readonly UserPattern[]): WrittenException[] {
  return patterns.flatMap(({ name, allowlists = [] }) =>
    allowlists
      .filter(({ implied }) => !implied)
      .map((allowlist) => ({
        by: file.endsWith(".toml") ? (".gitleaks.toml" as const) : ("secret_patterns" as const),
        file,
        covers: [name === EVERY_PATTERN ? "every rule" : name, describeTests(allowlist)].filter(Boolean).join(": "),
        reason: allowlist.description,
      })),
  );
}

function describeTests({ condition = "or", commits, paths, regexes, stopwords }: Allowlist): string {
  return Object.entries({ commits, paths, regexes, stopwords })
    .filter(([, tests]) => tests?.some(Boolean))
    .map(([kind, tests = []]) => `${kind} ${tests.join(", ")}`)
    .join(` ${condition} `);
}

function listGitleaksFile(file: string, bytes: Buffer): WrittenException[] {
  const { extend, rules, allowlists } = parseGitleaksFile(file, bytes);
  const disabled = (extend.disabled_rules ?? []).map(
    (id): WrittenException => ({ by: ".gitleaks.toml", file, covers: id, reason: `disabledRules has ${id}` }),
  );
  return [...listAllowlists(file, [...rules, ...allowlists]), ...disabled];
}

function listGitleaksIgnore(file: string, bytes: Buffer): WrittenException[] {
  const { entries } = parseGitleaksIgnore(decodeText(bytes, file));
  return entries.map(({ fingerprint }) => ({ by: ".gitleaksignore", file, covers: fingerprint }));
}

function listIgnoreFile(file: string, bytes: Buffer): WrittenException[] {
  const lines = decodeText(bytes, file).split(/\r\n?|\n/);
  return lines
    .filter((line) => /^[^#!\s]/.test(line))
    .map((line) => ({ by: ".commitbriefignore", file, covers: line.trim() }));
}

function listPolicy(file: string, bytes: Buffer): WrittenException[] {
  const allowed = parsePolicy(file, bytes).rules?.allow ?? [];
  return allowed.map((rule) => ({ by: "setting", file, covers: `rules.allow: ${rule}` }));
}
