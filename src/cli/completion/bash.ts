import { shellWord } from "../../support/shell.ts";
import driver from "./driver.bash?raw";
import type { Outline, Value } from "./outline.ts";

/** One function that looks up what may follow, and the driver that asks it. */
export function bashScript(outlines: readonly Outline[]): string {
  return [
    "_commitbrief_lookup() {",
    '  case "$1/$2/${3-}" in',
    ...outlines.flatMap(cases).map((line) => `  ${line}`),
    "  *) return 1 ;;",
    "  esac",
    "}",
    "",
    driver.trimEnd(),
  ].join("\n");
}

function cases({ path, subcommands, flags, operand, isVariadic }: Outline): string[] {
  const key = (question: string): string => shellWord(`${path.join(" ")}/${question}`);
  const first: Value | undefined =
    subcommands.length > 0 ? { kind: "words", words: subcommands.map(({ name }) => name) } : operand;
  return [
    arm(key("flags/"), { kind: "words", words: flags.flatMap(({ names }) => names) }),
    ...flags.flatMap(({ names, value }) =>
      value ? arm(names.map((name) => key(`value/${name}`)).join(" | "), value) : [],
    ),
    ...(first ? [arm(isVariadic ? `${key("operand/")}*` : key("operand/0"), first)] : []),
  ];
}

function arm(pattern: string, value: Value): string {
  return `${pattern}) answer=(${[value.kind, ...(value.kind === "words" ? value.words : [])].map(shellWord).join(" ")}) ;;`;
}
