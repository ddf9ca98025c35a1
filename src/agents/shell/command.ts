// One simple command of a script, with its words expanded.
import path from "node:path";
import type { Environment } from "../../support/search-path.ts";

/** What a command inherits, and hands on to those that it starts. */
export interface Surroundings {
  readonly cwd: string;
  /** The variables that the script has set, exported or not. */
  readonly variables: Environment;
  /** Its standard input, where the script spells that out. */
  readonly input?: string;
}

export interface Command extends Surroundings {
  /** Without folder, version or Windows extension, in lower case. */
  readonly program: string;
  readonly args: readonly string[];
}

export function toCommand([first = "", ...args]: readonly string[], { cwd, variables, input }: Surroundings): Command {
  return { cwd, variables, input, program: programName(first), args };
}

export function programName(word: string): string {
  const name = path.win32.basename(word).toLowerCase();
  return name.replace(/[@#].*|\.(exe|cmd|ps1)$/, "");
}

/** Whether a program only prints or searches its arguments, so that no word among them is a command. */
export function handlesText(program: string): boolean {
  return /^(echo|printf|[ef]?grep|rg|ag|ack|cat|ls|cd|test|\[|man|tldr|which|type|write-(host|output))$/.test(program);
}

/** What a command prints, for the few whose output scripts commonly build on. */
export function outputOf({ program, args, input, cwd }: Command): string | undefined {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  switch (program) {
    case "echo":
    case "write-output": {
      const text = `${args.slice(/^-[neE]+$/.test(args[0] ?? "") ? 1 : 0).join(" ")}\n`;
      return args[0]?.match(/^-n?e/) ? unescaped(text) : text;
    }
    case "printf": {
      const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
      return [unescaped(format).replace(/%[sbd]/g, () => values.shift() ?? ""), ...values].join("\n");
    }
    case "cat":
      return operands.length === 0 ? input : undefined;
    case "tee":
      return input;
    case "pwd":
      return cwd;
    case "command":
    case "which":
    case "ls":
    case "realpath":
      return operands.join("\n");
    case "find":
      return foundPaths(args).join("\n");
    case "git":
      return gitPath(args.join(" "));
    default:
      return undefined;
  }
}

/** As globs, the paths that `find` with these arguments may come to. */
export function foundPaths(args: readonly string[]): string[] {
  const firstTest = args.findIndex((arg) => /^[-!(]/.test(arg));
  const starts = firstTest === -1 ? args : args.slice(0, firstTest);
  const names = args.filter((_, at) => /^-i?name$/.test(args[at - 1] ?? "") && !/^(!|-not)$/.test(args[at - 2] ?? ""));
  if (names.length === 0) return [...starts];
  return starts.flatMap((start) => names.flatMap((name) => [`${start}/${name}`, `${start}/*/${name}`]));
}

function gitPath(line: string): string | undefined {
  if (/^config .*core\.hookspath$/i.test(line)) return ".git/hooks";
  if (!line.startsWith("rev-parse")) return undefined;
  if (line.includes("--show-toplevel")) return ".";
  const inGitDir = /--git-path[ =](\S+)/.exec(line)?.[1];
  return inGitDir ? `.git/${inGitDir}` : /git-(common-)?dir/.test(line) ? ".git" : undefined;
}

function unescaped(text: string): string {
  return text.replaceAll("\\n", "\n");
}
