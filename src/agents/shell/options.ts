// Splits a command's arguments as getopt and git do.

/** Which options take a value, so that the value is not read as an option itself. */
export interface OptionSyntax {
  /** Letters whose value is the rest of the word, or else the next word. */
  readonly short?: string;
  /** Letters whose value is optional, and so only ever the rest of the word. */
  readonly attached?: string;
  /** Long names without their dashes. They may be abbreviated. */
  readonly long?: readonly string[];
  /** Set where the first operand ends the options, because what follows belongs to another command. */
  readonly inOrder?: boolean;
}

export interface Option {
  /** With its dashes, as typed: `-n` or `--no-veri`. */
  readonly name: string;
  readonly value?: string;
}

export interface Arguments {
  readonly options: Option[];
  readonly operands: string[];
}

export function splitArguments(args: readonly string[], syntax: OptionSyntax = {}): Arguments {
  const options: Option[] = [];
  const operands: string[] = [];
  const words = args.values();
  const next = (): string | undefined => words.next().value;
  for (const word of words) {
    if (word === "--") break;
    if (word.startsWith("--")) options.push(longOption(word, syntax, next));
    else if (word.startsWith("-")) options.push(...shortOptions(word, syntax, next));
    else if (operands.push(word) && syntax.inOrder) break;
  }
  return { options, operands: [...operands, ...words] };
}

function longOption(word: string, { long = [] }: OptionSyntax, next: () => string | undefined): Option {
  const equals = word.indexOf("=");
  if (equals !== -1) return { name: word.slice(0, equals), value: word.slice(equals + 1) };
  return { name: word, value: long.some((name) => name.startsWith(word.slice(2))) ? next() : undefined };
}

function shortOptions(word: string, syntax: OptionSyntax, next: () => string | undefined): Option[] {
  const options: Option[] = [];
  for (let at = 1; at < word.length; at++) {
    const letter = word.charAt(at);
    const name = `-${letter}`;
    if (syntax.short?.includes(letter)) return [...options, { name, value: word.slice(at + 1) || next() }];
    if (syntax.attached?.includes(letter)) return [...options, { name, value: word.slice(at + 1) }];
    options.push({ name });
  }
  return options;
}

export function valuesOf({ options }: Arguments, ...names: string[]): string[] {
  return options.filter(({ name }) => names.includes(name)).map(({ value = "" }) => value);
}

export function hasOption(args: Arguments, ...names: string[]): boolean {
  return valuesOf(args, ...names).length > 0;
}
