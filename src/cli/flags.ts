// Flags that several commands take, each defined once. Add them with `withOptions`.
import { type Command, InvalidArgumentError, Option } from "commander";
import { type FailOn, SEVERITIES, type Severity } from "../findings/severity.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import { parseDuration } from "../support/duration.ts";

export function withOptions(command: Command, ...groups: readonly Option[][]): Command {
  for (const option of groups.flat()) command.addOption(option);
  return command;
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(text);
}

export function milliseconds(text: string): number {
  const duration = parseDuration(text);
  if (duration === undefined) throw new InvalidArgumentError("Give a time such as 90s or 10m, or a number of seconds.");
  return duration;
}

/** An option that takes one of `choices`, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((text) => {
    if (choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  });
}

export interface PathFlags {
  file?: string[];
  dir?: string[];
  excludeFile?: string[];
  excludeDir?: string[];
}

export function pathOptions(): Option[] {
  return [
    new Option("-f, --file <path>", "only this file or glob (repeatable)"),
    new Option("-d, --dir <path>", "only this directory or glob (repeatable)"),
    new Option("--exclude-file <path>", "leave out this file or glob (repeatable)"),
    new Option("--exclude-dir <path>", "leave out this directory or glob (repeatable)"),
  ].map((option) => option.argParser(repeatable).helpGroup("Paths:"));
}

export function pathFilter(flags: PathFlags): PathFilter {
  return { files: flags.file, dirs: flags.dir, excludeFiles: flags.excludeFile, excludeDirs: flags.excludeDir };
}

export interface CommitFlags {
  author?: string[];
  committer?: string[];
  text?: string;
  startDate?: string;
  endDate?: string;
  maxCommits?: number;
  merges?: boolean;
}

export function commitOptions(): Option[] {
  return [
    new Option("--author <text>", "part of the author's name or email (repeatable)").argParser(repeatable),
    new Option("--committer <text>", "part of the committer's name or email (repeatable)").argParser(repeatable),
    new Option("--text <text>", "part of the message, or a branch name for its own commits"),
    new Option("--start-date <YYYY-MM-DD>", "from this day, in local time"),
    new Option("--end-date <YYYY-MM-DD>", "up to and including this day"),
    new Option("--max-commits <count>", "at most this many commits (default: 200; 0 for all)").argParser(wholeNumber),
    new Option("--merges", "include merge commits"),
  ].map((option) => option.helpGroup("Commits:"));
}

/** Undefined when no commit flag was given. */
export function commitFilter(flags: CommitFlags): CommitFilter | undefined {
  const { author: authors, committer: committers, text, startDate, endDate, maxCommits, merges } = flags;
  const filter = { authors, committers, text, startDate, endDate, maxCommits, merges };
  return Object.values(filter).some((value) => value !== undefined) ? filter : undefined;
}

export type ColorChoice = "auto" | "always" | "never";

function colorOption(): Option {
  return choiceOption("--color <when>", "when to use colour", ["auto", "always", "never"]);
}

export interface OutputFlags {
  json?: boolean;
  sarif?: boolean;
  codequality?: boolean;
  markdown?: boolean;
  compact?: boolean;
  output?: string;
  minSeverity?: Severity;
  failOn?: FailOn;
  quiet?: boolean;
  verbose?: boolean;
  showExcused?: boolean;
  color?: ColorChoice;
}

/** The flags that `emitOutcome` honours, less those that a command names as beyond it, such as `--fail-on`. */
export function outputOptions(...without: readonly string[]): Option[] {
  return [
    new Option("--json", "print schema 1 JSON").conflicts(["sarif", "codequality", "markdown", "compact"]),
    new Option("--sarif", "print SARIF 2.1.0").conflicts(["codequality", "markdown", "compact"]),
    new Option("--codequality", "print GitLab's Code Quality report").conflicts(["markdown", "compact"]),
    new Option("--markdown", "print Markdown").conflicts("compact"),
    new Option("--compact", "one line for each finding"),
    new Option("-o, --output <file>", "write the result to a file"),
    choiceOption("--min-severity <severity>", "hide lesser findings; JSON and the exit code keep them", SEVERITIES),
    choiceOption("--fail-on <severity>", "exit 1 on a finding this grave", [...SEVERITIES, "any", "none"]),
    new Option("-q, --quiet", "no progress or notices").conflicts("verbose"),
    new Option("-v, --verbose", "also show doubtful findings, skipped files, tokens and retries"),
    colorOption(),
  ]
    .filter(({ long = "" }) => !without.includes(long))
    .map((option) => option.helpGroup("Output:"));
}

export function showExcusedOption(): Option {
  return new Option("--show-excused", "also list what was excused, and by what")
    .conflicts("codequality")
    .helpGroup("Output:");
}
