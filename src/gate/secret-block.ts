// Decides whether a hook's hits stop git, and says why.
import { allowanceMatcher } from "../audit/allowances.ts";
import { applyExcuses, toFinding } from "../audit/excuses.ts";
import { LIMIT_MIB, type Scan, type Sighting, type Skip, TOO_LARGE } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { plural, printable, printableLine } from "../support/text.ts";
import { nextSteps, type Situation } from "./next-steps.ts";

const MOST_LISTED = 50;

/** The message of a block; or, for a pass, a clause for each thing that was let through. */
export async function weighHits(
  repository: Repository,
  config: Config,
  { scanner, sightings, skipped }: Pick<Scan, "scanner" | "sightings" | "skipped">,
  situation: Situation,
): Promise<string | string[]> {
  const { standing, suppressed, baselined } = applyExcuses(sightings, repository.root, config);
  const isAllowed = allowanceMatcher(config.guard.secret_allow);
  const tooLarge = skipped.filter(({ file, reason }) => reason === TOO_LARGE && !isAllowed({ file }));

  if (standing.length === 0 && tooLarge.length === 0) {
    const byReason = [...groupBy(skipped, ({ reason }) => reason)];
    return [
      ...(suppressed.length > 0 ? [`${suppressed.length} excused by a comment or an allowance`] : []),
      ...(baselined.length > 0 ? [`${baselined.length} in the baseline`] : []),
      ...byReason.map(([reason, skips]) => `${nameFiles(skips, scanner)} not scanned (${reason})`),
    ];
  }

  const reasons = [
    ...(standing.length > 0 ? [`it adds ${plural(standing.length, "secret")}`] : []),
    ...(tooLarge.length > 0 ? [`${plural(tooLarge.length, "file is", "files are")} too large to scan`] : []),
  ];
  const paragraphs = [
    `commitbrief: ${situation.action === "commit" ? "commit" : "push"} blocked: ${reasons.join(", and ")}.`,
    list([
      ...standing.map((sighting) => sightingRow(sighting, scanner)),
      ...tooLarge.map((skip) => skipRow(skip, scanner)),
    ]),
    ...(standing[0]
      ? [await nextSteps(repository, scanner, standing, situation), howToExcuse(standing, scanner, situation)]
      : []),
    ...(tooLarge[0] ? [howToAllowSize(scanner.mask(tooLarge[0].file, ""), situation)] : []),
  ];
  return printable(paragraphs.join("\n\n"));
}

function nameFiles(skips: readonly Skip[], scanner: Scanner): string {
  const files = [...new Set(skips.map(({ file }) => file))];
  return files.length === 1 ? printableLine(scanner.mask(files.join(), "")) : plural(files.length, "file");
}

type Row = () => string;

/** Rows are made only when they are shown: there may be a million. */
function list(rows: readonly Row[]): string {
  const more = rows.length > MOST_LISTED ? [`and ${plural(rows.length - MOST_LISTED, "more", "more")}`] : [];
  return [...rows.slice(0, MOST_LISTED).map((row) => printableLine(row())), ...more]
    .map((row) => `  ${row}`)
    .join("\n");
}

function sightingRow(sighting: Sighting, scanner: Scanner): Row {
  return () => {
    const { file, line, patterns = [], fingerprint } = toFinding(sighting, scanner);
    const place = {
      content: `${file}:${line}`,
      "file name": `the name of ${file}`,
      "commit message": `commit message, line ${line}`,
      "commit author": "the author's or committer's name",
      "tag message": `message of tag ${file.replace("refs/tags/", "")}, line ${line}`,
      "ref name": `the name of ${file}`,
    }[sighting.part];
    return `${inCommit(sighting)}${place}  ${patterns.join(", ")}  [${fingerprint}]`;
  };
}

function skipRow(skip: Skip, scanner: Scanner): Row {
  return () => `${inCommit(skip)}${scanner.mask(skip.file, "")}  ${skip.reason}`;
}

function inCommit({ commit }: { commit?: string }): string {
  return commit === undefined ? "" : `${commit.slice(0, 10)}  `;
}

function howToExcuse(sightings: readonly Sighting[], scanner: Scanner, { action }: Situation): string {
  const [fingerprint] = sightings.slice(0, 1).map((sighting) => toFinding(sighting, scanner).fingerprint);
  const entry = `    guard: { secret_allow: [{ fingerprint: "${fingerprint}", reason: why }] }`;
  const takesComment = action === "commit" && sightings.some(({ part }) => part === "content");
  return takesComment
    ? `Not a secret? Put "commitbrief-ignore: why" in a comment on that line or the one above,\nor allow it in ${configFile(action)}:\n${entry}`
    : `Not a secret? Allow it in ${configFile(action)}:\n${entry}`;
}

function howToAllowSize(file: string, { action }: Situation): string {
  return [
    `A file over ${LIMIT_MIB} MiB is not scanned. Keep it out of git, or allow it in ${configFile(action)}:`,
    `    guard: { secret_allow: [{ path: ${JSON.stringify(file)}, reason: why }] }`,
  ].join("\n");
}

function configFile(action: Situation["action"]): string {
  return action === "receive" ? "the server's .commitbrief/config.yml" : "your config, such as .commitbriefrc.yml";
}
