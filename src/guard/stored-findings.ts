// The stored findings in a change, less those that are excused, held to the policy. The hooks, `guard --cached` and
// the agents' stop hook all judge them here.
import type { Config } from "../config/config.ts";
import { countExcused, type ExcusedFinding } from "../findings/excused.ts";
import { type Finding, sortFindings } from "../findings/finding.ts";
import { compareSeverity } from "../findings/severity.ts";
import type { Repository } from "../git/repository.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { type Judgement, judge, offenders } from "../policy/judgement.ts";
import type { PolicyInForce } from "../policy/load.ts";
import { coversChange, hasFileReviews } from "../store/file-reviews.ts";
import { groupBy } from "../support/group-by.ts";
import { firstFew, groupDigits, plural, printableLine } from "../support/text.ts";
import { type ChangeSet, type CurrentFinding, followChanges } from "./follow-change.ts";

export interface StoredFindings {
  readonly judgement: Judgement;
  /** Those that apply. */
  readonly findings: Finding[];
  readonly stale: Finding[];
  readonly excused: ExcusedFinding[];
  /** Why an exception does not count. */
  readonly notices: readonly string[];
  /** Where each of `findings` and `stale` was met. */
  readonly origins: readonly CurrentFinding[];
  /** How many changed files there are, and how many a stored review covers. Absent when no review is stored. */
  readonly coverage?: { readonly files: number; readonly reviewed: number };
}

export function usesStore(repository: Repository, config: Config): boolean {
  return config.cache.enabled && hasFileReviews(repository);
}

/** `fresh` are the findings of a review that has just run. They count even if the store could not take them. */
export async function judgeStoredFindings(
  repository: Repository,
  config: Config,
  policy: PolicyInForce,
  sets: readonly ChangeSet[],
  fresh: readonly Finding[] = [],
): Promise<StoredFindings> {
  const isStored = usesStore(repository, config);
  const current = isStored ? onePerPlace(await followChanges(repository, sets)) : [];
  const exceptions = current.length > 0 && (await loadExceptions(repository, config, { policy: policy.policy }));
  const { standing = [], excused = [], notices = [] } = exceptions ? exceptions.apply(current, (each) => each) : {};

  const inState = (isStale: boolean): Finding[] =>
    standing.filter((each) => each.isStale === isStale).map(({ finding }) => finding);
  const findings = distinct([...inState(false), ...fresh]);
  return {
    judgement: judge(findings, policy),
    findings,
    stale: distinct(inState(true)),
    excused: distinct(excused),
    notices,
    origins: standing,
    coverage: isStored ? coverageOf(repository, sets) : undefined,
  };
}

/** Such as "stored reviews cover 2 of 3 files (1 finding, 1 baselined)". */
export function describeCoverage({ coverage, findings, stale, excused }: StoredFindings): string | undefined {
  if (!coverage?.files) return undefined;
  const { suppressed, baselined } = countExcused(excused);
  const counts = [
    findings.length > 0 && plural(findings.length, "finding"),
    stale.length > 0 && `${stale.length} stale`,
    suppressed > 0 && `${suppressed} suppressed`,
    baselined > 0 && `${baselined} baselined`,
  ].filter(Boolean);
  const covered = `stored reviews cover ${groupDigits(coverage.reviewed)} of ${plural(coverage.files, "file")}`;
  return counts.length > 0 ? `${covered} (${counts.join(", ")})` : covered;
}

/** A line for each finding, the gravest first and the stale ones last. Past ten, a count stands for the rest. */
export function listFindings(findings: readonly Finding[], stale: readonly Finding[] = []): string[] {
  const lines = [
    ...sortFindings(findings).map(findingLine),
    ...sortFindings(stale).map((finding) => `${findingLine(finding)} (stale, so not enforced)`),
  ];
  return firstFew(lines, "finding");
}

export function listNonBlocking({ judgement, findings, stale }: StoredFindings): string[] {
  const blocking = new Set(offenders(judgement));
  return listFindings(
    findings.filter((finding) => !blocking.has(finding)),
    stale,
  );
}

export function findingLine({ file, line, severity, title }: Finding): string {
  return printableLine(`${file}:${line}: ${severity}: ${title}`);
}

/** Several reviews may have found the same thing. One that applies wins over a stale one, then the gravest, then the newest. */
function onePerPlace(current: readonly CurrentFinding[]): CurrentFinding[] {
  const ranked = current.toSorted(
    (a, b) => Number(a.isStale) - Number(b.isStale) || compareSeverity(a.finding.severity, b.finding.severity),
  );
  const places = groupBy(ranked, ({ finding, set }) => `${set.tip} ${placeKey(finding)}`);
  return [...places.values()].flatMap((same) => same.slice(0, 1));
}

/** Pushed branches may share a finding, and a fresh one is normally stored too. Each counts once, at its gravest. */
function distinct<Kind extends Finding>(findings: readonly Kind[]): Kind[] {
  const gravestFirst = findings.toSorted((a, b) => compareSeverity(a.severity, b.severity));
  const places = groupBy(gravestFirst, (finding) => `${finding.fingerprint} ${placeKey(finding)}`);
  return [...places.values()].flatMap((same) => same.slice(0, 1));
}

/** The snippet's first line tells apart findings about removed code, which all stand at the same line. */
function placeKey({ file, line, rule_id, snippet = "" }: Finding): string {
  return `${file}:${line} ${rule_id} ${snippet.split("\n", 1)}`;
}

function coverageOf(repository: Repository, sets: readonly ChangeSet[]): StoredFindings["coverage"] {
  const changes = distinctChanges(sets);
  return { files: changes.length, reviewed: changes.filter((change) => coversChange(repository, change)).length };
}

export function distinctChanges(sets: readonly ChangeSet[]): ChangeSet["changes"] {
  const changes = new Set<ChangeSet["changes"][number]>();
  for (const set of sets) for (const change of set.changes) changes.add(change);
  return [...changes];
}
