// From `review.sandbox_command` and a test to the arguments that run it.
import { posix } from "node:path";
import type { Config } from "../config/config.ts";
import { PLACEHOLDER, type SandboxPlaceholder } from "../config/sandbox-placeholders.ts";
import type { TestName } from "../flaky/names/test-case.ts";
import { gitignoreMatcher } from "../git/path-filter.ts";

export type SandboxCommand = Config["review"]["sandbox_command"];

export interface Target {
  readonly path: string;
  /** Where the test starts in the working tree. */
  readonly line: number;
  readonly name: TestName;
}

/** Programs read `-x` as an option, and some read `@x` as a file of options and `+x` as a switch. */
const OPTION_MARK = /^[-@+]/;

export function hasCommand(command: SandboxCommand): boolean {
  return Object.values(command).some((part) => part.length > 0);
}

/** In a map, the first glob that matches. */
export function templateFor(command: SandboxCommand, path: string): readonly string[] | undefined {
  const template = Array.isArray(command)
    ? command
    : Object.entries(command).find(([glob]) => gitignoreMatcher(glob)(path))?.[1];
  return template?.length ? template : undefined;
}

/** Each element stays one argument. Undefined if a name would turn one into an option. */
export function renderCommand(template: readonly string[], { path, line, name }: Target): string[] | undefined {
  const asPath = (text: string): string => (OPTION_MARK.test(text) ? `./${text}` : text);
  const values: Record<string, string> = {
    File: asPath(path),
    Dir: asPath(posix.dirname(path)),
    Line: String(line),
    Suite: name.suite,
    Test: name.test,
    TestPattern: name.pattern.replace(OPTION_MARK, "[$&]"),
  } satisfies Record<SandboxPlaceholder, string>;

  const argv = template.map((element) => element.replace(PLACEHOLDER, (_, key: string) => values[key.slice(1)] ?? ""));
  // Also where an empty `{{.Suite}}` lays bare what follows it, or a name completes a lone dash.
  const becameOption = (argument: string, index: number): boolean =>
    OPTION_MARK.test(argument) && /^[-@+]*\{\{/.test(template[index] ?? "");
  return argv.some(becameOption) ? undefined : argv;
}
