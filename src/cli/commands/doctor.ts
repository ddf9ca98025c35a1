import { Command } from "commander";
import type { Check } from "../../install/doctor/check.ts";
import { examine } from "../../install/doctor/examine.ts";
import { withCommandNote } from "../../support/command-note.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { plural, printable } from "../../support/text.ts";
import { type DefineCommand, examples, type Invocation, print } from "../invocation.ts";

const MARKS: Readonly<Record<Check["status"], string>> = { ok: "✓", note: "·", warning: "!", failure: "✗" };

export const define: DefineCommand = (invocation) =>
  new Command("doctor")
    .description("check the hooks, config and provider, offline")
    .addHelpText("after", examples({ doctor: "Find out whether git really runs the hooks here" }))
    .action(invocation.action(() => doctor(invocation)));

async function doctor(invocation: Invocation): Promise<ExitCode> {
  const sections = await examine(invocation);
  const paragraphs = Object.entries(sections).map(([heading, checks]) => [heading, ...checks.map(format)].join("\n"));

  const all = Object.values(sections).flat();
  const [failures = 0, warnings = 0] = ["failure", "warning"].map(
    (wanted) => all.filter(({ status }) => status === wanted).length,
  );
  const summary =
    failures + warnings === 0 ? "All is well." : `${plural(failures, "failure")}, ${plural(warnings, "warning")}.`;
  print(withCommandNote([...paragraphs, summary].join("\n\n"), invocation.env));
  return failures > 0 ? Exit.blocked : Exit.pass;
}

function format(check: Check): string {
  const text = "fix" in check ? `${check.text}\n${check.fix}` : check.text;
  return `  ${MARKS[check.status]} ${printable(text).replace(/\n(?=.)/g, "\n    ")}`;
}
