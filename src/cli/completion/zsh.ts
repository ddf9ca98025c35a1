import { shellWord } from "../../support/shell.ts";
import driver from "./driver.zsh?raw";
import type { Flag, Outline, Value } from "./outline.ts";

const ACTIONS = { files: "_files", directories: "_files -/", revisions: "_commitbrief_revisions", anything: " " };

/** One function for each command. */
export function zshScript(outlines: readonly Outline[]): string {
  return ["#compdef commitbrief", ...outlines.map(toFunction), driver.trimEnd()].join("\n\n");
}

function toFunction({ path, subcommands, flags, operand, isVariadic }: Outline): string {
  const name = `_${path.join("__")}`;
  const operands = operand ? [`${isVariadic ? "*" : "1"}:argument:${action(operand)}`] : [];
  const specs = continued([...flags.flatMap(flagSpecs), ...operands]);
  if (subcommands.length === 0) return `${name}() {\n  _arguments${specs}\n}`;
  const listed = continued(subcommands.map((command) => `${command.name}:${command.description}`));
  return `${name}() {\n  local -a subcommands=(${listed})\n  _commitbrief_branch ${name}${specs}\n}`;
}

/** `*` lets a flag be offered again, as the repeatable ones must be. */
function flagSpecs({ names, description, value }: Flag): string[] {
  const explained = `[${description.replace(/[[\]:\\]/g, "\\$&")}]`;
  return names.map((name) =>
    value ? `*${name}${name.startsWith("--") ? "=" : "+"}${explained}:value:${action(value)}` : name + explained,
  );
}

function action(value: Value): string {
  return value.kind === "words" ? `(${value.words.join(" ")})` : ACTIONS[value.kind];
}

function continued(words: readonly string[]): string {
  return words.map((word) => ` \\\n    ${shellWord(word)}`).join("");
}
