// What a hook says when it stops git for a secret, or for a file that it could not scan.
import { toFinding } from "../audit/excuses.ts";
import { LIMIT_MIB, type Occurrence, type Skip } from "../audit/scan.ts";
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { placeOf } from "../report/view.ts";
import { firstFew, groupDigits, plural, printable, printableLine } from "../support/text.ts";
import { howToAllow } from "./how-to-allow.ts";
import { nextSteps, type Situation } from "./next-steps.ts";

const MOST_LISTED = 50;

export interface BlockedSecret extends Occurrence {
  /** The finding that an exception for it has to name. */
  readonly toAllow: Finding;
}

interface Block {
  readonly secrets: readonly BlockedSecret[];
  readonly tooLarge: readonly Skip[];
  /** Why an exception did not count. */
  readonly notices: readonly string[];
}

export async function explainSecretBlock(
  repository: Repository,
  scanner: Scanner,
  { secrets, tooLarge, notices }: Block,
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
    firstFew(notices, "exception").map(printableLine).join("\n"),
    firstSecret && (await nextSteps(repository, scanner, secrets, situation)),
    firstSecret &&
      howToAllow(
        secrets.map(({ toAllow }) => toAllow),
        action === "receive" ? " on the server" : "",
      ),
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

function describeSecret(secret: BlockedSecret, scanner: Scanner): string {
  const { file, member, line, patterns = [] } = toFinding(secret, scanner);
  const place = {
    content: placeOf({ file, member, line }),
    "file name": `the name of ${file}`,
    "commit message": `commit message, line ${line}`,
    "commit author": "the author's or committer's name",
    "tag message": `message of tag ${file.replace("refs/tags/", "")}, line ${line}`,
    "ref name": `the name of ${file}`,
  }[secret.part];
  return `${place}  ${patterns.join(", ")}  [${secret.toAllow.fingerprint}]`;
}

function howToAllowSize(file: string, action: Situation["action"]): string {
  const config =
    action === "receive" ? "the server's .commitbrief/config.yml" : "the config, such as .commitbriefrc.yml";
  return (
    `A file over ${LIMIT_MIB} MiB is not scanned, so keep it out of git. To let it through unscanned, a person can add\n` +
    `the path ${JSON.stringify(file)} to the list guard.secret_allow in ${config}.`
  );
}
