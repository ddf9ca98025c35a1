import { lstatSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import rules from "../../../templates/COMMITBRIEF.md?raw";
import ignores from "../../../templates/commitbriefignore?raw";
import policy from "../../../templates/policy.yml?raw";
import { IGNORE_FILE } from "../../config/ignore-file.ts";
import { POLICY } from "../../config/locations.ts";
import { workTreeFiles } from "../../config/project-files.ts";
import { isIgnoredByGit } from "../../git/ignored.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { findRulesFile, RULES_FILE } from "../../review/rules-file.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { writeFileAtomic } from "../../support/files.ts";
import { type DefineCommand, examples, notice, print } from "../invocation.ts";

export const define: DefineCommand = (invocation) =>
  new Command("init")
    .description("write review rules, an ignore file and a policy for the team to edit")
    .addHelpText("after", examples({ init: "Write those of the three files that are missing" }))
    .action(invocation.action(async () => init(await openRepository(invocation))));

async function init(repository: Repository): Promise<ExitCode> {
  if (repository.bare) {
    throw new UserError("A bare repository has no work tree to write to.", { hint: "Run it in a clone." });
  }
  const files = [
    {
      name: findRulesFile(workTreeFiles(repository)) ?? RULES_FILE,
      content: rules,
      purpose: "what the model looks for",
    },
    { name: IGNORE_FILE, content: ignores, purpose: "files that a review leaves out" },
    { name: POLICY, content: policy, purpose: "which findings block a commit or a push" },
  ];
  for (const { name, content, purpose } of files) {
    const file = path.join(repository.root, name);
    const exists = lstatSync(file, { throwIfNoEntry: false }) !== undefined;
    if (!exists) writeFileAtomic(file, content);
    print(exists ? `Kept  ${name}: it exists already` : `Wrote ${name}: ${purpose}`);
  }
  print("Edit them as you like, and commit them to share them with the team.");
  if (await isIgnoredByGit(repository, POLICY)) {
    notice(`git ignores ${POLICY}. To share it with the team, run: git add --force ${POLICY}`);
  }
  return Exit.pass;
}
