// Sorts what a user or an MCP client passes as `git diff` arguments. Options are allow-listed, since some of git's
// write a file (--output), read one (--no-index, -O) or run a program (--ext-diff, --textconv).
import { UserError } from "../support/errors.ts";
import type { Repository } from "./repository.ts";
import { isOutside, pathFromRoot } from "./typed-path.ts";

export interface DiffArguments {
  /** Options that choose which files git lists. */
  readonly options: readonly string[];
  /** Revisions, or paths that git can tell from them. */
  readonly operands: readonly string[];
  /** What follows `--`, if it is there. */
  readonly pathspecs: readonly string[] | undefined;
  readonly style: DiffStyle;
}

/** How lines are compared and shown. */
export interface DiffStyle {
  /** Unchanged lines around each change. */
  readonly context?: number;
  readonly ignoreSpace?: "all" | "change" | "trailing";
  readonly ignoreBlankLines?: boolean;
}

const CHOOSES_FILES = [
  /^--(cached|staged|merge-base|no-renames|find-copies-harder|pickaxe-all|pickaxe-regex)$/,
  /^--ignore-submodules(=\w+)?$/,
  /^(-[MC]|--find-(renames|copies)=?)[\d.]*%?$/,
  /^--diff-filter=[A-Za-z]+$/,
  /^(-l\d+|-[SG].+)$/s,
];

/** These ask for what a review does anyway. */
const ALREADY_SO =
  /^(-[pu]|--patch|--patience|--ignore-cr-at-eol|--full-index|--no-(color|ext-diff|textconv|relative))$/;

const STYLES: Readonly<Record<string, DiffStyle>> = {
  "-w": { ignoreSpace: "all" },
  "--ignore-all-space": { ignoreSpace: "all" },
  "-b": { ignoreSpace: "change" },
  "--ignore-space-change": { ignoreSpace: "change" },
  "--ignore-space-at-eol": { ignoreSpace: "trailing" },
  "--ignore-blank-lines": { ignoreBlankLines: true },
};

const CONTEXT = /^(?:-U|--unified=)(\d{1,9})$/;

export function isDiffOption(option: string): boolean {
  return (
    Object.hasOwn(STYLES, option) || [...CHOOSES_FILES, ALREADY_SO, CONTEXT].some((allowed) => allowed.test(option))
  );
}

export function parseDiffArguments(repository: Repository, args: readonly string[]): DiffArguments {
  const separator = args.indexOf("--");
  const [head, pathspecs] = separator === -1 ? [args] : [args.slice(0, separator), args.slice(separator + 1)];
  const operands = head.filter((arg) => !arg.startsWith("-"));
  for (const arg of [...operands, ...(pathspecs ?? [])]) refuseOutside(repository, arg);
  operands.forEach(refuseObjectPath);

  const options: string[] = [];
  let style: DiffStyle = {};
  for (const option of head.filter((arg) => arg.startsWith("-"))) {
    const context = CONTEXT.exec(option)?.[1];
    if (context) style = { ...style, context: Number(context) };
    else if (STYLES[option]) style = { ...style, ...STYLES[option] };
    else if (CHOOSES_FILES.some((allowed) => allowed.test(option))) options.push(option);
    else if (!ALREADY_SO.test(option)) throw unknownOption(option);
  }
  return { options, operands, pathspecs, style };
}

/** Given a path outside the repository, `git diff` compares files on disk as if `--no-index` had been passed. */
function refuseOutside(repository: Repository, arg: string): void {
  if (!isOutside(pathFromRoot(repository, arg))) return;
  throw new UserError(`${arg} is outside the repository.`, { hint: "Name a revision, or a path inside it." });
}

/** For `REV:PATH`, git lists paths that are not those of the files it compared. */
function refuseObjectPath(operand: string): void {
  if (!/^[^:]{2,}:/.test(operand.replace(/\{[^{}]*\}/g, ""))) return;
  throw new UserError(`A review compares revisions, and ${operand} names a file or folder in one.`, {
    hint: "Name the revision, and put the path after --.",
  });
}

function unknownOption(option: string): UserError {
  return new UserError(`A review cannot honour the option ${option}.`, {
    hint:
      "From `git diff` it takes revisions, paths, --cached, --merge-base, --diff-filter=, -M, -C, -S, -G, " +
      "-U<n>, -w and -b, each with its value attached. `commitbrief review --help` lists its own options.",
  });
}
