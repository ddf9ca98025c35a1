import driver from "./driver.fish?raw";
import type { Flag, Outline, Value } from "./outline.ts";

const SOURCES = {
  files: "-F",
  directories: "-f -a '(__fish_complete_directories)'",
  revisions: "-f -a '(__commitbrief_revisions)'",
  anything: "-f",
};

/** The driver's conditions, and one `complete` for each thing that can be typed. */
export function fishScript(outlines: readonly Outline[]): string {
  const withValue = outlines.flatMap(({ flags }) => flags.flatMap(({ names, value }) => (value ? names : [])));
  return [
    `set -g __commitbrief_commands ${outlines.map(({ path }) => quote(path.join(" "))).join(" ")}`,
    `set -g __commitbrief_flags_with_value ${[...new Set(withValue)].join(" ")}`,
    "",
    driver,
    ...outlines.flatMap(rules).map((rule) => `complete -c commitbrief ${rule}`),
  ].join("\n");
}

function rules({ path, subcommands, flags, operand, isVariadic }: Outline): string[] {
  const inside = `-n '__commitbrief_in "${path.join(" ")}"'`;
  const rightAfter = `-n '__commitbrief_right_after "${path.join(" ")}"'`;
  return [
    ...subcommands.map(({ name, description }) => `${rightAfter} -a ${name} -d ${quote(description)}`),
    ...flags.map((flag) => `${inside} ${flagRule(flag)}`),
    ...(operand ? [`${isVariadic ? inside : rightAfter} ${source(operand)}`] : []),
  ];
}

function flagRule({ names, description, value }: Flag): string {
  const spelled = names.map((name) => name.replace(/^--?/, (dashes) => (dashes === "-" ? "-s " : "-l ")));
  return [...spelled, ...(value ? ["-r", source(value)] : []), "-d", quote(description)].join(" ");
}

function source(value: Value): string {
  return value.kind === "words" ? `-f -a ${quote(value.words.join(" "))}` : SOURCES[value.kind];
}

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
