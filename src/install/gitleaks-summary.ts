// What is taken over from a team's gitleaks files, and what is not. `install-hooks` and `doctor` print it.
import type { Config } from "../config/config.ts";
import { type GitleaksConfig, readGitleaksConfig } from "../config/gitleaks.ts";
import { GITLEAKS_CONFIG, GITLEAKS_IGNORE } from "../config/locations.ts";
import { type ProjectFiles, readProjectText } from "../config/project-files.ts";
import { expressionsOf, HOLDS_BACKSPACE } from "../config/secret-patterns.ts";
import { patternsFor } from "../leaks/custom/gitleaks-ids.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import { parseGitleaksIgnore } from "../policy/gitleaks-ignore.ts";
import { EVERY_PATTERN, findsSecrets, type UserPattern } from "../support/pattern.ts";
import { plural, printableLine } from "../support/text.ts";

/** Sentences that are fit to print. Both lists are empty where there is no gitleaks file. */
interface GitleaksSummary {
  readonly takenOver: readonly string[];
  readonly leftOut: readonly string[];
}

const NOTHING: GitleaksSummary = { takenOver: [], leftOut: [] };

/** Throws what the hooks would throw for a file that cannot be used. */
export function summariseGitleaks(project: ProjectFiles, { guard }: Config): GitleaksSummary {
  if (!guard.gitleaks) {
    const present = [GITLEAKS_CONFIG, GITLEAKS_IGNORE].filter((name) => project.read(name));
    return { takenOver: [], leftOut: present.map((name) => `${name} is not read, since guard.gitleaks is false.`) };
  }
  const config = readGitleaksConfig((name) => project.read(name));
  const ignore = readProjectText(project, GITLEAKS_IGNORE);
  const parts = [config ? summariseConfig(config) : NOTHING, ignore === undefined ? NOTHING : summariseIgnore(ignore)];
  const fitToPrint = (sentence: string): string => printableLine(maskSecrets(sentence));
  return {
    takenOver: parts.flatMap(({ takenOver }) => takenOver).map(fitToPrint),
    leftOut: parts.flatMap(({ leftOut }) => leftOut).map(fitToPrint),
  };
}

function summariseConfig({ files, patterns, leftOut }: GitleaksConfig): GitleaksSummary {
  const rules = patterns.filter(findsSecrets);
  const global = patterns.find(({ name }) => name === EVERY_PATTERN)?.allowlists ?? [];
  const builtIn = patterns.filter((each) => !findsSecrets(each) && each.name !== EVERY_PATTERN).map(summariseBuiltIn);
  const neverMatching = patterns.filter((each) => expressionsOf(each).some(({ source }) => source.includes("\b")));
  const counts = `${plural(rules.length, "rule")} and ${plural(global.length, "global allowlist")}`;
  return {
    takenOver: [
      `${files.join(", ")}: ${counts} taken over, beside our built-in patterns.`,
      ...builtIn.flatMap(({ takenOver }) => takenOver),
    ],
    leftOut: [
      ...leftOut,
      ...builtIn.flatMap(({ leftOut }) => leftOut),
      ...neverMatching.map(({ name }) => `${GITLEAKS_CONFIG}: an expression of "${name}" ${HOLDS_BACKSPACE}.`),
    ],
  };
}

/** For an entry that names one of gitleaks' own rules. */
function summariseBuiltIn({
  name,
  allowlists = [],
  keywords,
  entropy,
  secret_group,
  required,
}: UserPattern): GitleaksSummary {
  const [first, ...others] = patternsFor(name);
  const subject = `${GITLEAKS_CONFIG}: what it says of the built-in rule "${name}"`;
  if (first === undefined)
    return { takenOver: [], leftOut: [`${subject} is not taken over: no pattern of ours clearly stands for it.`] };
  const ours = others.length > 0 ? `"${first}" and ${plural(others.length, "more pattern")}` : `"${first}"`;
  const isTuned = keywords?.length || entropy || secret_group || required?.length;
  return {
    takenOver: allowlists.length > 0 ? [`${subject} applies to ${ours}.`] : [],
    leftOut: isTuned ? [`${GITLEAKS_CONFIG}: the tuning of "${name}", such as its entropy, is not taken over.`] : [],
  };
}

function summariseIgnore(text: string): GitleaksSummary {
  const { entries, unreadable } = parseGitleaksIgnore(text);
  const skipped = `${plural(unreadable.length, "line is", "lines are")} no fingerprint, the first being line ${unreadable[0]}`;
  return {
    takenOver: [`${GITLEAKS_IGNORE}: ${plural(entries.length, "entry", "entries")} taken over.`],
    leftOut: unreadable.length > 0 ? [`${GITLEAKS_IGNORE}: ${skipped}. It takes file:rule-id:line, and no globs.`] : [],
  };
}
