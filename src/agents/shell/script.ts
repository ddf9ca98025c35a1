// Follows a shell script without running it, and lists the commands that it may run and the files that it redirects to.
// Every branch counts as taken.
import path from "node:path";
import {
  type Assignment,
  type Command as CommandNode,
  forEachChild,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { UserError } from "../../support/errors.ts";
import type { Environment } from "../../support/search-path.ts";
import { shellWord } from "../../support/shell.ts";
import { appended, overwritten, UNKNOWN, type Write } from "../writes/write.ts";
import { type Command, outputOf, type Surroundings, toCommand } from "./command.ts";
import { type Expansion, expandText, expandWord, positionalParameters } from "./words.ts";

/** Loops, functions and nested scripts multiply the work, so it is counted across all of them. */
const MOST_STEPS = 100_000;
const LONGEST_VALUE = 1024 * 1024;
const DECLARATIONS = ["export", "declare", "typeset", "local", "readonly"];

export class ScriptReader implements Expansion {
  readonly writes: Write[] = [];
  variables: Environment = {};
  #commands: Command[] = [];
  #cwd = "";
  #steps = 0;
  readonly #functions = new Map<string, SyntaxNode>();
  readonly #aliases = new Map<string, string>();

  /** Returns the script's commands, and adds its redirections to `writes`. */
  read(script: string, { cwd, variables, input }: Surroundings): Command[] {
    [this.#commands, this.#cwd, this.variables] = [[], cwd, variables];
    this.#visit(parse(script), input);
    return this.#commands;
  }

  substitute(script: ParsedScript): string | undefined {
    return this.#inSubshell(() => this.#visit(script));
  }

  /** Returns what the node prints, as far as that is known. */
  #visit(node: SyntaxNode, input?: string): string | undefined {
    if (++this.#steps > MOST_STEPS) throw new UserError("the command is too long to follow");
    switch (node.type) {
      case "Command":
        return this.#redirect(node.redirects, input, (redirected) => this.#run(node, redirected));
      case "Redirected":
        return this.#redirect(node.redirects, input, (redirected) => this.#visit(node.command, redirected));
      case "Pipeline":
        return node.commands.reduce((piped, command) => this.#visit(command, piped), input);
      case "Subshell":
        return this.#inSubshell(() => this.#visit(node.body, input));
      case "For":
        for (const value of node.wordlist?.flatMap((word) => expandWord(word, this)) ?? [UNKNOWN]) {
          this.#set({ [node.name.value]: value });
          this.#visit(node.body);
        }
        return undefined;
      case "Function":
        this.#visit(node.body);
        this.#functions.set(node.name.value, node.body);
        return undefined;
      default: {
        const outputs: (string | undefined)[] = [];
        forEachChild(node, (child) => outputs.push(this.#visit(child, input)));
        return outputs.some((output) => output !== undefined) ? outputs.join("") : undefined;
      }
    }
  }

  #redirect(
    redirections: readonly Redirection[],
    piped: string | undefined,
    run: (input: string | undefined) => string | undefined,
  ): string | undefined {
    let input = piped;
    const targets: { file: string; appends: boolean; takesOutput: boolean }[] = [];
    for (const redirection of redirections) {
      const source = redirection.type === "HereDoc" ? redirection.body : redirection.target;
      const text = source ? expandText(source, this) : "";
      if (redirection.type !== "Redirect") input = text;
      else if (redirection.operator.includes(">") && !/^(\d|-)$/.test(text)) {
        const { operator, descriptor } = redirection;
        const takesOutput = descriptor?.type !== "FileDescriptor" || descriptor.value === 1;
        targets.push({ file: path.resolve(this.#cwd, text), appends: operator.endsWith(">>"), takesOutput });
      }
    }
    const output = run(input);
    for (const { file, appends, takesOutput } of targets) {
      this.writes.push((appends ? appended : overwritten)(file, takesOutput ? (output ?? "") : ""));
    }
    return targets.some(({ takesOutput }) => takesOutput) ? undefined : output;
  }

  #run(node: CommandNode, input: string | undefined): string | undefined {
    const assigned = this.#assignments(node.prefix.filter((item) => item.type === "Assignment"));
    if (!node.name) return this.#set(assigned);
    const declared = this.#assignments(node.args.filter((arg) => arg.type === "Assignment"));
    const words = [node.name, ...node.args].flatMap((word) =>
      word.type === "Word" ? expandWord(word, this) : `${word.name}=${declared[word.name]}`,
    );
    const command = toCommand(words, { cwd: this.#cwd, variables: { ...this.variables, ...assigned }, input });
    this.#followBuiltIn(command);
    this.#commands.push(DECLARATIONS.includes(command.program) ? { ...command, variables: this.variables } : command);
    this.#followDefinition(words[0] ?? "", command);
    return outputOf(command);
  }

  #followBuiltIn({ program, args, variables }: Command): void {
    const pairs = args.flatMap((arg) => (arg.includes("=") ? [arg.split(/=(.*)/s, 2)] : []));
    const operands = args.filter((arg) => !arg.startsWith("-"));
    if (DECLARATIONS.includes(program)) this.#set(Object.fromEntries(pairs));
    else if (program === "unset") this.#set(Object.fromEntries(operands.map((name) => [name, undefined])));
    else if (program === "set" && args[0] === "--") this.#set(positionalParameters(args.slice(1)));
    // This is how cmd.exe exports a variable.
    else if (program === "set") this.#set(Object.fromEntries(pairs));
    else if (program === "cd" || program === "pushd")
      this.#cwd = path.resolve(this.#cwd, operands[0] ?? variables.HOME ?? UNKNOWN);
    else if (program === "eval") {
      this.#set(variables);
      this.#visit(parse(args.join(" ")));
    } else if (program === "alias") {
      for (const [name = "", value = ""] of pairs) {
        // The agent's shell may keep the alias for a later call.
        this.substitute(parse(value));
        this.#aliases.set(name, value);
      }
    }
  }

  /** A definition is set aside while it is followed, so that one which names itself comes to an end. */
  #followDefinition(name: string, { args, variables, input }: Command): void {
    const [alias, body] = [this.#aliases.get(name), this.#functions.get(name)];
    const definition = alias === undefined ? body : parse([alias, ...args.map(shellWord)].join(" "));
    if (!definition) return;
    this.#aliases.delete(name);
    this.#functions.delete(name);
    this.#inSubshell(() => {
      this.#set({ ...variables, ...positionalParameters(args) });
      return this.#visit(definition, input);
    });
    if (alias !== undefined) this.#aliases.set(name, alias);
    if (body) this.#functions.set(name, body);
  }

  /** An array's elements go on lines of their own. */
  #assignments(assignments: readonly Assignment[]): Environment {
    const entries = assignments.map(({ name, value, append }) => {
      const words = value.type === "Word" ? [value] : value.elements;
      const earlier = append ? `${this.variables[name] ?? ""}${value.type === "Word" ? "" : "\n"}` : "";
      return [name, (earlier + words.map((word) => expandText(word, this)).join("\n")).slice(0, LONGEST_VALUE)];
    });
    return Object.fromEntries(entries);
  }

  #set(variables: Environment): undefined {
    this.variables = { ...this.variables, ...variables };
  }

  #inSubshell(work: () => string | undefined): string | undefined {
    const [cwd, variables] = [this.#cwd, this.variables];
    const output = work();
    [this.#cwd, this.variables] = [cwd, variables];
    return output;
  }
}
