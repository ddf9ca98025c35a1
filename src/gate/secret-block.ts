// What a hook says when it stops git for a secret, or for a file that it could not scan.
import { toFinding } from "../audit/excuses.ts";
import { LIMIT_MIB, type Occurrence, type Skip } from "../audit/scan.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { placeOf } from "../report/view.ts";
import { groupDigits, plural, printable, printableLine } from "../support/text.ts";
import { nextSteps, type Situation } from "./next-steps.ts";

const MOST_LISTED = 50;

export async function explainSecretBlock(
  repository: Repository,
  scanner: Scanner,
  secrets: readonly Occurrence[],
  tooLarge: readonly Skip[],
  situation: Situation,
): Promise<string> {
  const { action } = situation;
  const [[firstSecret], [firstTooLarge]] = [secrets, tooLarge];
  const reasons = [
    firstSecret && `it adds ${plural(secrets.length, "secret")}`,
    firstTooLarge && `${plural(tooLarge.length, "file is", "files are")} too large to scan`,
  ];
  const paragraphs = [
    action === "scan"
      ? `commitbrief: the files hold ${plural(secrets.length, "secret")}.`
      : `commitbrief: ${action === "commit" ? "commit" : "push"} blocked: ${reasons.filter(Boolean).join(", and ")}.`,
    list(secrets, (secret) => describeSecret(secret, scanner)),
    firstSecret && (await nextSteps(repository, scanner, secrets, situation)),
    firstSecret && howToExcuse(firstSecret, scanner, action),
    list(tooLarge, ({ file, reason }) => `${scanner.mask(file, "")}  ${reason}`),
    firstTooLarge && howToAllowSize(scanner.mask(firstTooLarge.file, ""), action),
  ];
  return printable(paragraphs.filter(Boolean).join("\n\n"));
}

function list<Item extends { commit?: string }>(items: readonly Item[], describe: (item: Item) => string): string {
  const rows = items
    .slice(0, MOST_LISTED)
    .map((item) => [item.commit?.slice(0, 10) ?? [], describe(item)].flat().join("  "));
  if (items.length > MOST_LISTED) rows.push(`and ${groupDigits(items.length - MOST_LISTED)} more`);
  return rows.map((row) => `  ${printableLine(row)}`).join("\n");
}

function describeSecret(secret: Occurrence, scanner: Scanner): string {
  const { file, member, line, patterns = [], fingerprint } = toFinding(secret, scanner);
  const place = {
    content: placeOf({ file, member, line }),
    "file name": `the name of ${file}`,
    "commit message": `commit message, line ${line}`,
    "commit author": "the author's or committer's name",
    "tag message": `message of tag ${file.replace("refs/tags/", "")}, line ${line}`,
    "ref name": `the name of ${file}`,
  }[secret.part];
  return `${place}  ${patterns.join(", ")}  [${fingerprint}]`;
}

function howToExcuse(secret: Occurrence, scanner: Scanner, action: Situation["action"]): string {
  const entry = allowance(`fingerprint: "${toFinding(secret, scanner).fingerprint}"`, action);
  // A comment helps only before the line is committed.
  return action === "commit" && secret.part === "content" && secret.member === undefined
    ? `Not a secret? Put "commitbrief-ignore: why" in a comment on that line or the one above,\nor allow it ${entry}`
    : `Not a secret? Allow it ${entry}`;
}

function howToAllowSize(file: string, action: Situation["action"]): string {
  const entry = allowance(`path: ${JSON.stringify(file)}`, action);
  return `A file over ${LIMIT_MIB} MiB is not scanned. Keep it out of git, or allow it ${entry}`;
}

function allowance(field: string, action: Situation["action"]): string {
  const config =
    action === "receive" ? "the server's .commitbrief/config.yml" : "your config, such as .commitbriefrc.yml";
  return `in ${config}:\n    guard: { secret_allow: [{ ${field}, reason: why }] }`;
}
