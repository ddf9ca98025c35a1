// .gitleaksignore: one of gitleaks' fingerprints a line, `file:rule-id:line` or `commit:file:rule-id:line`.
import { groupBy } from "../support/group-by.ts";

export interface IgnoreEntry {
  /** The line as it is written. */
  readonly fingerprint: string;
  /** Without one, the entry holds in every commit. */
  readonly commit?: string;
  readonly file: string;
  readonly rule: string;
  readonly line: number;
}

export interface GitleaksIgnore {
  readonly entries: readonly IgnoreEntry[];
  /** The numbers of the lines that are no fingerprint. gitleaks passes over them too. */
  readonly unreadable: readonly number[];
}

const FINGERPRINT = /^(?:([\da-f]{40}|[\da-f]{64}):)?(.+):([^:]+):(\d+)$/i;

export function parseGitleaksIgnore(text: string): GitleaksIgnore {
  const entries: IgnoreEntry[] = [];
  const unreadable: number[] = [];
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const fingerprint = raw.trim();
    if (fingerprint === "" || fingerprint.startsWith("#")) continue;
    const [, commit, file, rule = "", line] = FINGERPRINT.exec(fingerprint) ?? [];
    if (file === undefined) unreadable.push(index + 1);
    else entries.push({ fingerprint, commit: commit?.toLowerCase(), file: fromRoot(file), rule, line: Number(line) });
  }
  return { entries, unreadable };
}

function fromRoot(file: string): string {
  return file.replaceAll("\\", "/").replace(/^\.\//, "");
}

export interface SecretLine {
  readonly commit?: string;
  readonly file: string;
  readonly line: number;
}

/**
 * `customRules` are the ids that .gitleaks.toml defines, and each of those that found the secret needs an entry. Any
 * other id is a built-in rule of gitleaks; ours have other names, so there the file and the line decide.
 */
export function ignoreMatcher(
  entries: readonly IgnoreEntry[],
  customRules: ReadonlySet<string>,
): (place: SecretLine, patterns: readonly string[]) => boolean {
  const byPlace = groupBy(entries, ({ file, line }) => `${line} ${file}`);
  return (place, patterns) => {
    const here = byPlace.get(`${place.line} ${place.file}`) ?? [];
    const rules = here.filter(({ commit }) => commit === undefined || commit === place.commit).map(({ rule }) => rule);
    const custom = patterns.filter((name) => customRules.has(name));
    return custom.length > 0 ? custom.every((id) => rules.includes(id)) : rules.some((id) => !customRules.has(id));
  };
}
