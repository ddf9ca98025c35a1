import { Command, InvalidArgumentError, Option } from "commander";
import { listExceptions } from "../../audit/list-exceptions.ts";
import { ALLOWED, BASELINE } from "../../config/locations.ts";
import { loadOfflineConfig } from "../../config/settings.ts";
import { FINGERPRINT } from "../../findings/fingerprint.ts";
import { isIgnoredByGit } from "../../git/ignored.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { maskKnownSecrets } from "../../leaks/known-secrets.ts";
import { createScanner } from "../../leaks/scanner.ts";
import { type Acceptance, hasExpired, isDay } from "../../policy/acceptance.ts";
import { readBaseline, writeBaseline } from "../../policy/baseline.ts";
import { ATTRIBUTES, editAllowed, mergeAllowedByUnion, readAllowed } from "../../policy/edit-allowed.ts";
import { readLastBlock } from "../../policy/last-block.ts";
import { describeException } from "../../report/exceptions.ts";
import { renderJson } from "../../report/json.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { printableLine } from "../../support/text.ts";
import { canAsk } from "../ask.ts";
import { type DefineCommand, examples, notice, print } from "../invocation.ts";

interface Flags {
  reason?: string;
  until?: string;
  personal?: boolean;
  list?: boolean;
  json?: boolean;
  remove?: boolean;
}

const WHERE_TO_FIND = "A block prints it in brackets, and `leaks` and `review` under each finding.";

export const define: DefineCommand = (invocation) =>
  new Command("allow")
    .description("excuse single findings, with a reason; or list and take back exceptions")
    .argument("[fingerprints...]", "the findings; with none, pick from the last block")
    .option("--reason <text>", "why it is safe, for the next reader")
    .option("--until <YYYY-MM-DD>", "the last day on which the exception holds", parseDay)
    .option("--personal", `write ${BASELINE}, which is not committed, in place of ${ALLOWED}`)
    .addOption(new Option("--remove", "take back the exceptions for these fingerprints").conflicts(["reason", "until"]))
    .addOption(
      new Option("--list", "list every exception, from every source").conflicts([
        "reason",
        "until",
        "personal",
        "remove",
      ]),
    )
    .option("--json", "with --list: print JSON")
    .addHelpText(
      "after",
      examples({
        allow: "Pick from the last block",
        'allow 3f9c1e07a2b45d68 --reason "revoked key in a test" --until 2030-06-30': "Excuse one finding for a time",
        "allow --list": "See every exception",
        "allow --remove 3f9c1e07a2b45d68": "Take one back",
      }),
    )
    .action(
      invocation.action(async (args: string[], flags: Flags) => {
        if (flags.list && args.length > 0)
          throw new UserError("--list takes no fingerprint.", { hint: "Drop one of the two." });
        if (flags.json && !flags.list) throw new UserError("--json goes only with --list.", { hint: "Leave it out." });
        const fingerprints = [...new Set(args.map(parseFingerprint))];
        const repository = await openRepository(invocation);
        if (flags.list) return list(repository, flags);
        return (flags.remove ? remove : allow)(repository, fingerprints, flags);
      }),
    );

function parseDay(text: string): string {
  if (isDay(text)) return text;
  throw new InvalidArgumentError("Give a day such as 2030-12-31.");
}

function parseFingerprint(argument: string, index: number): string {
  const fingerprint = argument.replace(/^\[|[\],]+$/g, "").toLowerCase();
  if (FINGERPRINT.test(fingerprint)) return fingerprint;
  // The argument is not quoted, since people paste the secret itself here.
  throw new UserError(`Argument ${index + 1} is no fingerprint, which has 16 of the characters 0-9 and a-f.`, {
    hint: `${WHERE_TO_FIND} Put a reason of several words in quotes.`,
  });
}

async function list(repository: Repository, { json }: Flags): Promise<ExitCode> {
  const exceptions = await listExceptions(repository);
  if (json) print(renderJson({ exceptions }));
  else print(exceptions.map(describeException).map(printableLine).join("\n") || "There are no exceptions.");
  return Exit.pass;
}

async function allow(repository: Repository, given: readonly string[], flags: Flags): Promise<ExitCode> {
  const { guard, review } = await loadOfflineConfig(repository);
  const present = flags.personal ? readBaseline(repository.root) : readAllowed(repository);
  const lastBlock = readLastBlock(repository);
  const choice = canAsk()
    ? await (await import("../pick-findings.ts")).completeChoice(lastBlock, given, flags.reason)
    : { fingerprints: given, reason: flags.reason };
  if (choice === undefined) return Exit.blocked;
  const { fingerprints } = choice;
  if (fingerprints.length === 0)
    throw new UserError("Name the finding to excuse by its fingerprint.", { hint: WHERE_TO_FIND });
  const typed = printableLine(choice.reason ?? "").trim();
  if (typed === "" && !flags.personal) {
    throw new UserError("An exception needs a reason.", {
      hint: 'Add --reason "why it is safe", for the next reader.',
    });
  }

  const known = [...lastBlock, ...present];
  const reason = maskKnownSecrets(createScanner({ patterns: guard.secret_patterns }).mask(typed, ""), known);
  if (reason !== typed) notice("The reason held a secret, which was masked.");
  const entries = fingerprints.map((fingerprint): Acceptance => {
    const { file, rule_id } = known.find((each) => each.fingerprint === fingerprint) ?? {};
    return { fingerprint, file, rule_id, reason: reason || undefined, until: flags.until };
  });
  if (flags.personal) writeBaseline(repository.root, [...without(fingerprints, present), ...entries]);
  else editAllowed(repository, fingerprints, entries);

  confirmAdded(entries);
  if (!flags.personal) await explainSharing(repository);
  else if (review.baseline)
    print(`This is for you alone: ${BASELINE} is not committed, so CI and teammates still block.`);
  else notice("review.baseline is false, so a personal exception has no effect.");
  return Exit.pass;
}

function confirmAdded(entries: readonly Acceptance[]): void {
  for (const { fingerprint, file, until } of entries) {
    print(
      printableLine(
        ["Allowed", fingerprint, file && `in ${file}`, until && `until ${until}`].filter(Boolean).join(" "),
      ),
    );
    if (!file)
      notice(`${fingerprint} is not among the findings last shown here. If it is mistyped, it excuses nothing.`);
  }
  if (entries.some(hasExpired)) notice("The day of --until is past, so the exception has expired already.");
}

async function explainSharing(repository: Repository): Promise<void> {
  const files = [ALLOWED, ...(mergeAllowedByUnion(repository) ? [ATTRIBUTES] : [])];
  const up = "../".repeat(repository.prefix.split("/").length - 1);
  const force = (await isIgnoredByGit({ ...repository, cwd: repository.root }, ALLOWED)) ? "--force " : "";
  print(`Commit it, so that CI and teammates agree:\n    git add ${force}${files.map((file) => up + file).join(" ")}`);
}

async function remove(repository: Repository, fingerprints: readonly string[], flags: Flags): Promise<ExitCode> {
  if (fingerprints.length === 0) {
    throw new UserError("--remove needs a fingerprint.", { hint: "`commitbrief allow --list` shows them." });
  }
  const baseline = readBaseline(repository.root);
  const named = (entries: readonly Acceptance[]): string[] =>
    fingerprints.filter((each) => entries.some(({ fingerprint }) => fingerprint.toLowerCase() === each));
  const [shared, personal] = [flags.personal ? [] : named(readAllowed(repository)), named(baseline)];
  const missing = fingerprints.find((each) => !shared.includes(each) && !personal.includes(each));
  if (missing) {
    throw new UserError(
      `${missing} is not in ${flags.personal ? "" : `${ALLOWED} or `}${BASELINE}, so nothing was removed.`,
      {
        hint: "`commitbrief allow --list` shows where each exception is written. Take any other kind out by editing its file.",
      },
    );
  }
  if (shared.length > 0) {
    editAllowed(repository, shared, []);
    print(`Removed ${shared.join(", ")} from ${ALLOWED}.`);
  }
  if (personal.length > 0) {
    writeBaseline(repository.root, without(personal, baseline));
    print(`Removed ${personal.join(", ")} from ${BASELINE}.`);
  }
  return Exit.pass;
}

function without(fingerprints: readonly string[], entries: readonly Acceptance[]): Acceptance[] {
  return entries.filter(({ fingerprint }) => !fingerprints.includes(fingerprint.toLowerCase()));
}
