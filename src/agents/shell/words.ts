// Expands a word as the shell would, as far as the script itself tells.
import type { ParsedScript, WordPart } from "unbash";
import type { Environment } from "../../support/search-path.ts";
import { UNKNOWN } from "../writes/write.ts";

/** Marks where unquoted white space splits a word. No script can hold it. */
const BREAK = "\0";
const MOST_ALTERNATIVES = 256;
const USUAL_VALUES = new Map(Object.entries({ GIT_DIR: ".git", PWD: "." }));

export interface Expansion {
  readonly variables: Environment;
  /** Follows a command substitution, and gives what it prints. */
  substitute(script: ParsedScript): string | undefined;
}

export interface Expandable {
  readonly value?: string;
  readonly text: string;
  readonly parts?: readonly WordPart[] | undefined;
}

/** The arguments that a word turns into. Globs stay as they are. */
export function expandWord({ parts, value = "", text }: Expandable, expansion: Expansion): string[] {
  if (!parts) return [withHome(value, text, expansion)];
  let words = [""];
  for (const part of parts) {
    const endings = part.type === "BraceExpansion" ? part.text.slice(1, -1).split(",") : [expandPart(part, expansion)];
    words = words.flatMap((word) => endings.map((ending) => word + ending)).slice(0, MOST_ALTERNATIVES);
  }
  return words
    .flatMap((word) => withHome(word, text, expansion).split(BREAK))
    .filter((word) => word !== "" || /["']/.test(text));
}

/** For a place where nothing is split: an assignment or a here-document. */
export function expandText({ parts, value, text }: Expandable, expansion: Expansion): string {
  return withHome(parts ? expandQuoted(parts, expansion).replaceAll(BREAK, " ") : (value ?? text), text, expansion);
}

/** `text` is the word as it was typed, where a quoted `~` does not come first. */
function withHome(word: string, text: string, { variables }: Expansion): string {
  return /^~(\/|$)/.test(text) ? (variables.HOME ?? UNKNOWN) + word.slice(1) : word;
}

/** The value of `$@`, which stays several words between quotes. */
export function positionalParameters(args: readonly string[]): Environment {
  const numbered = args.map((arg, index) => [index + 1, arg]);
  return { ...Object.fromEntries(numbered), "@": args.join(BREAK), "*": args.join(" ") };
}

function expandQuoted(parts: readonly WordPart[], expansion: Expansion): string {
  return parts.map((part) => partText(part, expansion)).join("");
}

function expandPart(part: WordPart, expansion: Expansion): string {
  const value = partText(part, expansion);
  return part.type.endsWith("Expansion") ? value.replace(/\s+/g, BREAK) : value;
}

function partText(part: WordPart, expansion: Expansion): string {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return expandQuoted(part.parts, expansion);
    case "SimpleExpansion":
      return variable(part.text.slice(1), expansion) ?? UNKNOWN;
    case "ParameterExpansion": {
      const fallback = part.operation?.type === "Default" ? expandText(part.operation.operand, expansion) : UNKNOWN;
      const value = variable(part.parameter, expansion) ?? fallback;
      return part.index?.text === "@" ? value.replaceAll("\n", BREAK) : value;
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      return (part.script && expansion.substitute(part.script))?.trimEnd() ?? UNKNOWN;
    default:
      return "value" in part ? part.value : part.text;
  }
}

function variable(name: string, { variables }: Expansion): string | undefined {
  return Object.hasOwn(variables, name) ? variables[name] : USUAL_VALUES.get(name);
}
