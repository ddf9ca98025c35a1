import { Command } from "commander";
import type { Check } from "../../install/doctor/check.ts";
import { examine } from "../../install/doctor/examine.ts";
import { withCommandNote } from "../../support/command-note.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { plural, printable } from "../../support/text.ts";
import { VERSION } from "../../support/version.ts";
import { type DefineCommand, examples, type Invocation, print } from "../invocation.ts";

const MARKS: Readonly<Record<Check["status"], string>> = { ok: "✓", note: "·", warning: "!", failure: "✗" };

export const define: DefineCommand = (invocation) =>
  new Command("doctor")
    .description("check the hooks, config and provider, offline")
    .option("--json", "print the checks as JSON")
    .addHelpText(
      "after",
      examples({
        doctor: "Find out whether git really runs the hooks here",
        "doctor --json": "The same, for a script that checks many clones",
      }),
    )
    .action(invocation.action((flags: { json?: boolean }) => doctor(invocation, flags)));

async function doctor(invocation: Invocation, { json }: { json?: boolean }): Promise<ExitCode> {
  const sections = Object.entries(await examine(invocation));
  const checks = sections.flatMap(([heading, found]) =>
    found.map((check) => ({ section: heading.toLowerCase(), ...check })),
  );
  const count = (wanted: Check["status"]): number => checks.filter(({ status }) => status === wanted).length;
  const [failures, warnings] = [count("failure"), count("warning")];

  if (json)
    print(JSON.stringify({ schema: 1, version: VERSION, ok: failures === 0, failures, warnings, checks }, null, 2));
  else {
    const paragraphs = sections.map(([heading, found]) => [heading, ...found.map(format)].join("\n"));
    const summary =
      failures + warnings === 0 ? "All is well." : `${plural(failures, "failure")}, ${plural(warnings, "warning")}.`;
    print(withCommandNote([...paragraphs, summary].join("\n\n"), invocation.env));
  }
  return failures > 0 ? Exit.blocked : Exit.pass;
}

function format(check: Check): string {
  const text = "fix" in check ? `${check.text}\n${check.fix}` : check.text;
  return `  ${MARKS[check.status]} ${printable(text).replace(/\n(?=.)/g, "\n    ")}`;
}
