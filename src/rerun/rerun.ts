// Confirms suspected tests by running each alone, several times. This runs the repository's code: see adr/0036.
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import type { SourceFile } from "../flaky/read-tests.ts";
import type { Repository } from "../git/repository.ts";
import { createScanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { runChild } from "../support/run-child.ts";
import { shellWord } from "../support/shell.ts";
import { plural, printableLine } from "../support/text.ts";
import { hasCommand, renderCommand, type Target, templateFor } from "./command.ts";
import { testEnvironment } from "./environment.ts";
import { readOutcome } from "./runners.ts";
import { findTargets } from "./targets.ts";
import { type Tally, verdictOf, withVerdict } from "./verdict.ts";

export interface TestRunner {
  /** The same findings, with a verdict on each `test.flaky` one in `files` whose test could be run. */
  rerun(findings: readonly Finding[], files: readonly SourceFile[]): Promise<Finding[]>;
}

export interface TestRunnerOptions {
  readonly repository: Repository;
  /** Resolved, so that a command which awaits trust is absent. */
  readonly config: Config;
  /** From `--sandbox-rerun`, which wins over the config. */
  readonly attempts?: number | undefined;
  /** Takes one line for stderr, which `--quiet` must not hide. */
  readonly warn: (line: string) => void;
  readonly attemptLimitMs?: number;
}

type Options = TestRunnerOptions & { readonly attempts: number; readonly attemptLimitMs: number };

interface Job {
  readonly target: Target;
  readonly findings: readonly Finding[];
  readonly template: readonly string[];
  readonly argv: readonly string[];
}

const TWO_MINUTES = 120_000;

/** Undefined unless the user has given both a number of attempts and a command. */
export function createTestRunner(given: TestRunnerOptions): TestRunner | undefined {
  const { sandbox_rerun, sandbox_command } = given.config.review;
  const { attempts = sandbox_rerun, attemptLimitMs = TWO_MINUTES } = given;
  if (attempts <= 0) return undefined;
  if (!hasCommand(sandbox_command)) {
    if (given.attempts) given.warn("--sandbox-rerun runs nothing until review.sandbox_command is set and trusted.");
    return undefined;
  }
  // A test's title or a command may hold a secret.
  const scanner = createScanner({ patterns: given.config.guard.secret_patterns });
  const warn = (line: string): void => given.warn(printableLine(scanner.mask(line, "")));
  return { rerun: (findings, files) => rerun({ ...given, attempts, attemptLimitMs, warn }, findings, files) };
}

async function rerun(options: Options, findings: readonly Finding[], files: readonly SourceFile[]): Promise<Finding[]> {
  const suspects = findings.filter(({ rule_id }) => rule_id === "test.flaky");
  const suspectsIn = groupBy(suspects, ({ file }) => file);
  const jobs: Job[] = [];
  for (const file of files) jobs.push(...(await planJobs(options, file, suspectsIn.get(file.path) ?? [])));
  if (jobs.length > 0) announce(options, jobs);

  const judged = new Map<Finding, Finding>();
  // One at a time: tests that share a port or a file would otherwise look flaky.
  for (const job of jobs) {
    const result = await runJob(options, job);
    const where = `${job.target.path}:${job.target.line}`;
    if (typeof result === "string")
      options.warn(`No verdict on ${where}: ${result}. Try: ${job.argv.map(shellWord).join(" ")}`);
    else for (const finding of job.findings) judged.set(finding, withVerdict(finding, result));
  }
  return findings.map((finding) => judged.get(finding) ?? finding);
}

async function planJobs(options: Options, file: SourceFile, suspects: readonly Finding[]): Promise<Job[]> {
  const skip = (line: number, reason: string): [] => {
    options.warn(`Not rerunning ${file.path}:${line}: ${reason}.`);
    return [];
  };
  const { named, unnamed } = await findTargets(options.repository.root, file, suspects);
  for (const { finding, reason } of unnamed) skip(finding.line, reason);

  const template = templateFor(options.config.review.sandbox_command, file.path);
  return [...named].flatMap(([target, findings]) => {
    if (!template) return skip(target.line, "no glob in review.sandbox_command matches the file");
    const argv = renderCommand(template, target);
    return argv ? { target, findings, template, argv } : skip(target.line, "its name would be read as an option");
  });
}

function announce({ attempts, warn }: Options, jobs: readonly Job[]): void {
  const commands = [...new Set(jobs.map(({ template }) => template.join(" ")))].join("  and  ");
  const what = `${plural(jobs.length, "test")} up to ${plural(attempts, "time")}`;
  warn(`Rerunning ${what} in the working tree with review.sandbox_command: ${commands}`);
}

/** The counts, or why there is no verdict. */
async function runJob(options: Options, { template, argv }: Job): Promise<Tally | string> {
  const { repository, config, attempts, attemptLimitMs } = options;
  const place = { ...repository, cwd: repository.root, env: testEnvironment(repository.env, config) };
  const tally: Tally = { passed: 0, failed: 0, lost: 0 };
  for (let count = 0; count < attempts && verdictOf(tally) !== "flaky"; count++) {
    const ending = await runChild(argv, { ...place, limitMs: attemptLimitMs });
    if (ending.kind === "not-started") return `the command could not start (${ending.code})`;
    if (ending.kind !== "exited") {
      tally.lost += 1;
      continue;
    }
    const outcome = readOutcome(template, ending.status, ending.output);
    if (outcome === "no test ran") return `the command ended with status ${ending.status} and reported no test as run`;
    tally[outcome] += 1;
  }
  return verdictOf(tally) ? tally : `every attempt was killed or ran past ${attemptLimitMs / 1000} seconds`;
}
