import { fstatSync } from "node:fs";
import { Command, Option } from "commander";
import { type AuditRequest, audit, auditFiles } from "../../audit/audit.ts";
import { LIMIT_BYTES, TOO_LARGE } from "../../audit/scan.ts";
import type { Config } from "../../config/config.ts";
import { loadOfflineConfig } from "../../config/settings.ts";
import { whyIncomplete } from "../../findings/report.ts";
import { findRepository, openRepository, type Repository } from "../../git/repository.ts";
import { listPatterns } from "../../leaks/scanner.ts";
import { rememberBlock } from "../../policy/last-block.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { findsSecrets } from "../../support/pattern.ts";
import { printableLine } from "../../support/text.ts";
import { emit, emitOutcome } from "../emit.ts";
import {
  type CommitFlags,
  commitFilter,
  commitOptions,
  type OutputFlags,
  outputOptions,
  type PathFlags,
  pathFilter,
  pathOptions,
  showExcusedOption,
  withOptions,
} from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";
import { withProgress } from "../progress.ts";

interface Flags extends PathFlags, CommitFlags, OutputFlags {
  history: boolean;
  worktree: boolean;
  ignore: boolean;
  baseline: boolean;
  all?: boolean;
  staged?: boolean;
  stdin?: boolean;
  path?: string[];
  patterns?: boolean;
  updateBaseline?: boolean;
}

const names = (options: readonly Option[]): string[] => options.map((option) => option.attributeName());

function scopeOptions(): Option[] {
  const ofHistory = ["all", ...names(commitOptions())];
  const ofGit = ["staged", "history", "worktree", ...ofHistory];
  return [
    new Option("--path <paths...>", "scan these files and folders as they lie, with or without a repository")
      .argParser((name, names: string[] = []) => [...names, name])
      .conflicts(ofGit),
    new Option("--stdin", "scan what is piped in").conflicts([
      ...ofGit,
      "path",
      "updateBaseline",
      ...names(pathOptions()),
    ]),
    new Option("--staged", "scan what the next commit adds; the arguments are then paths").conflicts([
      "history",
      "worktree",
      ...ofHistory,
    ]),
    new Option("--no-history", "scan the tracked files only").conflicts(["worktree", ...ofHistory]),
    new Option("--no-worktree", "scan the commits only"),
    new Option("--all", "walk every branch and tag, not only HEAD"),
    new Option("--no-ignore", "also scan what .commitbriefignore and the built-in ignores leave out"),
    new Option("--update-baseline", "accept all that is found, so that only new secrets are reported"),
    new Option("--no-baseline", "also report what the baseline accepts").conflicts("updateBaseline"),
  ];
}

function patternsOption(): Option {
  const others = names([...scopeOptions(), ...pathOptions(), ...commitOptions()]);
  const beyondIt = [...others, "sarif", "codequality", "markdown", "minSeverity", "failOn", "showExcused"];
  return new Option("--patterns", "list the patterns, and scan nothing").conflicts(beyondIt);
}

export const define: DefineCommand = (invocation) =>
  withOptions(
    new Command("leaks"),
    scopeOptions(),
    [patternsOption()],
    pathOptions(),
    commitOptions(),
    outputOptions(),
    [showExcusedOption()],
  )
    .description("find secrets in the tracked files and in history, offline")
    .argument("[ranges...]", "the history to walk, as `git log` takes it (default: HEAD)")
    .addHelpText(
      "after",
      examples({
        leaks: "The tracked files and the last 200 commits",
        "leaks --all --max-commits 0": "All of history",
        "leaks --no-worktree origin/main..HEAD": "Only what a branch adds",
        "leaks --path build .env": "Files and folders, tracked or not",
        "leaks --update-baseline": "Accept what is there today",
      }),
    )
    .action(
      invocation.action((args: string[], flags: Flags) =>
        flags.patterns ? showPatterns(invocation, args, flags) : findLeaks(invocation, args, flags),
      ),
    );

async function findLeaks(invocation: Invocation, args: string[], flags: Flags): Promise<ExitCode> {
  const isOutsideGit = flags.stdin || flags.path !== undefined;
  if (isOutsideGit && args.length > 0) {
    throw new UserError("--path and --stdin scan no history, so they take no range.", {
      hint: "Put every path after --path.",
    });
  }
  const request = toRequest(args, flags);
  const repository = await (isOutsideGit ? findRepository : openRepository)(invocation);
  const config = await loadConfig(invocation, repository);
  const stdin = flags.stdin ? await readStdin() : undefined;
  const { report, notices } = await withProgress({ ...flags, inLogs: true }, ({ update: onProgress }) =>
    repository && !isOutsideGit
      ? audit(repository, config, { ...request, onProgress })
      : auditFiles(invocation, repository, config, { ...request, onProgress, named: flags.path ?? [], stdin }),
  );
  if (!flags.quiet) notices.forEach(notice);
  const [range = "", ...more] = flags.staged ? [] : args;
  if (repository && range.includes("..") && more.length === 0) {
    const { listAddedInRange } = await import("../../audit/list-exceptions.ts");
    report.added_exceptions = await listAddedInRange(repository, config, range, report.excused ?? []);
  }
  if (repository)
    rememberBlock(
      repository,
      report.findings.filter(({ severity }) => severity !== "info"),
    );
  const output = { invocation, flags, config, root: repository?.root ?? invocation.cwd };
  const exitCode = await emitOutcome({ kind: "complete", report }, output, "low");
  // Whatever was found, a list of secrets to revoke must not pass for a whole one.
  const gap = whyIncomplete(report);
  if (gap) throw new UserError(`The audit is incomplete: ${gap.cause}.`, { hint: gap.hint });
  return exitCode;
}

async function loadConfig(invocation: Invocation, repository: Repository | undefined): Promise<Config> {
  if (repository) return loadOfflineConfig(repository);
  // Loaded here, since it brings the parsers that a repository's snapshot saves.
  const { resolveConfig } = await import("../../config/resolve.ts");
  return (await resolveConfig(invocation)).config;
}

async function readStdin(): Promise<Buffer> {
  if (process.stdin.isTTY || fstatSync(0).isDirectory()) {
    throw new UserError("--stdin has nothing to read.", {
      hint: "Pipe text into it, as in `env | commitbrief leaks --stdin`.",
    });
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMIT_BYTES)
      throw new UserError(`The input is ${TOO_LARGE}.`, { hint: "Split it, and scan each piece." });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function toRequest(args: string[], flags: Flags): AuditRequest {
  const { staged, worktree, history, ignore } = flags;
  const baseline = flags.updateBaseline ? "update" : flags.baseline ? "use" : "skip";
  if (staged) return { staged, baseline, paths: pathFilter({ ...flags, file: [...(flags.file ?? []), ...args] }) };
  if (!history && args.length > 0) {
    throw new UserError("A range narrows history, which --no-history leaves out.", {
      hint: "Drop one of the two. To scan certain files, use --file or --dir.",
    });
  }
  const revisions = flags.all ? ["--all", ...args] : args;
  return { worktree, history, ignore, baseline, revisions, commits: commitFilter(flags), paths: pathFilter(flags) };
}

async function showPatterns(invocation: Invocation, args: string[], flags: Flags): Promise<ExitCode> {
  if (args.length > 0) throw new UserError("--patterns takes no range.", { hint: "Drop one of the two." });
  const config = await loadConfig(invocation, await findRepository(invocation));
  const own = config.guard.secret_patterns.filter(findsSecrets).map(({ name }) => name);
  const patterns = [...new Set([...listPatterns(), ...own])];
  emit(flags.json ? JSON.stringify({ patterns }, null, 2) : patterns.map(printableLine).join("\n"), {
    invocation,
    flags,
  });
  return Exit.pass;
}
