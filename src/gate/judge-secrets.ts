// Decides whether what a hook's scan turned up stops git.
import { excuseOccurrences, excusePlaces, toFinding } from "../audit/excuses.ts";
import { placesInPush } from "../audit/places-in-push.ts";
import { type Occurrence, type Scan, TOO_LARGE } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import { ALLOWED } from "../config/locations.ts";
import type { ExcusedFinding } from "../findings/excused.ts";
import { ObjectReader } from "../git/objects.ts";
import type { Tip } from "../git/outgoing.ts";
import type { Repository } from "../git/repository.ts";
import { type Exceptions, loadExceptions, type Sorted } from "../policy/exceptions.ts";
import { rememberBlock } from "../policy/last-block.ts";
import { placeOf } from "../report/view.ts";
import { groupBy } from "../support/group-by.ts";
import { groupDigits, printableLine } from "../support/text.ts";
import type { CheckResult } from "./checks.ts";
import type { Situation } from "./next-steps.ts";
import { type BlockedSecret, explainSecretBlock } from "./secret-block.ts";

const MOST_NAMED = 3;

/** On a pass, the message names what was let through. */
export async function judgeSecrets(
  repository: Repository,
  config: Config,
  scan: Scan,
  occurrences: readonly Occurrence[],
  situation: Situation,
): Promise<CheckResult> {
  const exceptions = await loadExceptions(repository, config);
  const { standing, excused, notices } = await excuse(repository, exceptions, scan, occurrences, situation);
  const tooLarge = scan.skipped.filter(({ file, reason }) => reason === TOO_LARGE && !exceptions.coversFile(file));
  if (standing.length > 0 || tooLarge.length > 0) {
    rememberBlock(
      repository,
      standing.map(({ toAllow }) => toAllow),
    );
    const block = { secrets: standing, tooLarge, notices };
    return { blocked: true, message: await explainSecretBlock(repository, scan.scanner, block, situation) };
  }

  const clauses = [...groupBy(excused, ({ by }) => by).values()].map(describeExcused);
  if (situation.action === "push" && (await isAllowedOnlyHere(repository, excused, situation.outgoing.tips))) {
    clauses.push(`commit ${ALLOWED}, or CI will block this`);
  }
  return { blocked: false, message: printableLine(clauses.join("; ")) };
}

async function excuse(
  repository: Repository,
  exceptions: Exceptions,
  scan: Scan,
  occurrences: readonly Occurrence[],
  situation: Situation,
): Promise<Sorted<BlockedSecret>> {
  const { scanner } = scan;
  if (!("outgoing" in situation)) {
    const sorted = excuseOccurrences(exceptions, occurrences, scanner);
    return { ...sorted, standing: sorted.standing.map((each) => ({ ...each, toAllow: toFinding(each, scanner) })) };
  }
  const sorted = excusePlaces(
    exceptions,
    await placesInPush(repository, scan, occurrences, situation.outgoing),
    scanner,
  );
  // The commits that added a secret are what has to change, while an exception names the file as it is now.
  const standing = sorted.standing.flatMap((place) =>
    (place.added.length > 0 ? place.added : place.present).map((each) => ({
      ...each,
      toAllow: toFinding(place, scanner),
    })),
  );
  const order = new Map(situation.outgoing.commits.map(({ id }, index) => [id, index]));
  const ageOf = ({ commit = "" }: Occurrence): number => order.get(commit) ?? -1;
  return { ...sorted, standing: standing.sort((a, b) => ageOf(a) - ageOf(b)) };
}

/** Such as "2 excused by comment (a.js:3, b.js:7)". All have the same source. */
function describeExcused(excused: readonly ExcusedFinding[]): string {
  const by = excused[0]?.by;
  const places = excused.slice(0, MOST_NAMED).map(placeOf).join(", ") + (excused.length > MOST_NAMED ? ", …" : "");
  return `${groupDigits(excused.length)} ${by === "baseline" ? "in the baseline" : `excused by ${by}`} (${places})`;
}

/** The hook reads allowed.yml in the work tree, and CI the one that is pushed. */
async function isAllowedOnlyHere(
  repository: Repository,
  excused: readonly ExcusedFinding[],
  tips: readonly Tip[],
): Promise<boolean> {
  let unpushed = excused.filter(({ by }) => by === "allowed.yml");
  const reader = new ObjectReader(repository);
  try {
    for (const { target } of tips) {
      const pushed = unpushed.length > 0 ? await reader.read(`${target.id}:${ALLOWED}`) : undefined;
      if (pushed?.kind === "found")
        unpushed = unpushed.filter(({ fingerprint }) => !pushed.content.includes(fingerprint));
    }
    return unpushed.length > 0;
  } finally {
    reader.close();
  }
}
