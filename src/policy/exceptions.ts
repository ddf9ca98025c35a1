// Is this finding excused, and by what? Every entry point asks here, for secrets and review findings alike.
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { ALLOWED, BASELINE, GITLEAKS_IGNORE } from "../config/locations.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import { viaSnapshot } from "../config/snapshot.ts";
import type { Excuse, ExcusedFinding } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import { decodeText } from "../support/files.ts";
import { groupBy } from "../support/group-by.ts";
import { EVERY_PATTERN, findsSecrets } from "../support/pattern.ts";
import { type Acceptance, hasExpired } from "./acceptance.ts";
import { type Allowlisted, allowlistsOf } from "./allowlists.ts";
import { readBaseline } from "./baseline.ts";
import { type IgnoreEntry, ignoreMatcher, parseGitleaksIgnore, type SecretLine } from "./gitleaks-ignore.ts";
import { findIgnoreComment, whyNotCounted } from "./ignore-comments.ts";
import { loadPolicy } from "./load.ts";
import type { Policy } from "./policy.ts";
import { findSecretAllowance } from "./secret-allow.ts";

/** What the scanner saw beside a secret, while it had the file in memory. */
export interface SeenBeside {
  /** An ignore comment covers it. The policy says whether that counts. */
  excused: boolean;
  /** The comment's reason. */
  reason?: string;
  allowlisted?: Allowlisted;
  /** The line that gitleaks gives it, where that is not the secret's own: that of the whole match, or 0 for a file. */
  matchLine?: number;
}

/** A finding, with what it takes to tell whether it is excused. */
export interface Subject {
  /** As it may be shown. */
  readonly finding: Finding;
  /** The file's path in git, where `finding.file` is masked. */
  readonly path?: string;
  /** For a secret. */
  readonly leak?: SeenBeside;
  /** For a secret in history: where commits added it. An exception for certain commits has to cover them all. */
  readonly origins?: readonly SecretLine[];
  /** For a review finding: the lines of the version of the file that it is about. */
  readonly lines?: readonly string[];
}

export interface ExceptionOptions {
  /** Whether the personal baseline counts. By default `review.baseline` says. */
  readonly baseline?: boolean;
  /** Says which ignore comments count. By default the project's. */
  readonly policy?: Policy;
  /** Where the team's files are read, in place of the work tree. */
  readonly project?: ProjectFiles;
}

export interface Sorted<Item> {
  readonly standing: Item[];
  readonly excused: ExcusedFinding[];
  /** Why an exception that names a standing finding does not count. */
  readonly notices: string[];
}

export interface Exceptions {
  /** `mask` hides secrets in the reasons, which people write. */
  apply<Item>(
    items: readonly Item[],
    subjectOf: (item: Item) => Subject,
    mask?: (text: string) => string,
  ): Sorted<Item>;
  /** Whether all of a file is excused, so that it need not be scanned. */
  coversFile(path: string): boolean;
}

/** One place where exceptions are written. A string says why an exception for this finding does not count. */
type Source = (subject: Subject) => Excuse | string | undefined;

/** Reads every source once. Outside a repository only comments and the config apply. */
export async function loadExceptions(
  repository: Repository | undefined,
  { guard, review }: Config,
  { baseline = review.baseline, policy, project }: ExceptionOptions = {},
): Promise<Exceptions> {
  const files = repository && (await readExceptionFiles(repository, guard.gitleaks, project));
  const { ignore_comments } = policy ?? (repository ? (await loadPolicy(repository, project)).policy : {});
  const allowanceFor = findSecretAllowance(guard.secret_allow);
  const allowlistsForAll = allowlistsOf(guard.secret_patterns.filter(({ name }) => name === EVERY_PATTERN));

  // The first that excuses a finding is named, so the team's sources come before the personal one.
  const sources: Source[] = [
    comments(ignore_comments),
    acceptances(files?.allowed ?? [], "allowed.yml", ALLOWED),
    ({ finding, leak, path = finding.file }) => {
      const allowance = leak && allowanceFor({ ...finding, file: path });
      return allowance && { by: "secret_allow", reason: allowance.reason };
    },
    allowlists,
    gitleaksIgnore(files?.gitleaksIgnore ?? [], guard),
    acceptances(repository && baseline ? readBaseline(repository.root) : [], "baseline", BASELINE),
  ];
  return {
    apply: (items, subjectOf, mask = (text) => text) => sort(items, subjectOf, sources, mask),
    coversFile: (file) =>
      allowanceFor({ file }) !== undefined || allowlistsForAll({ path: file }).some(({ commits }) => !commits),
  };
}

/** Without `project`, the work tree's files are read through a snapshot, so that a hook loads no parser. */
function readExceptionFiles(
  repository: Repository,
  gitleaks: boolean,
  project?: ProjectFiles,
): Promise<{ allowed: Acceptance[]; gitleaksIgnore: readonly IgnoreEntry[] }> {
  const parse = async (read: (name: string) => Buffer | undefined) => {
    const [allowed, ignore] = [read(ALLOWED), gitleaks ? read(GITLEAKS_IGNORE) : undefined];
    return {
      allowed: allowed ? (await import("./allowed.ts")).parseAllowed(allowed) : [],
      gitleaksIgnore: ignore ? parseGitleaksIgnore(decodeText(ignore, GITLEAKS_IGNORE)).entries : [],
    };
  };
  if (project) return parse((name) => project.read(name));
  return viaSnapshot(repository, "exceptions", [String(gitleaks)], (read) =>
    parse((name) => read(join(repository.root, name))),
  );
}

function sort<Item>(
  items: readonly Item[],
  subjectOf: (item: Item) => Subject,
  sources: readonly Source[],
  mask: (text: string) => string,
): Sorted<Item> {
  const [standing, excused, notices]: [Item[], ExcusedFinding[], Set<string>] = [[], [], new Set()];
  for (const item of items) {
    const subject = subjectOf(item);
    const { finding } = subject;
    const answers = sources.map((source) => source(subject));
    const excuse = answers.find((answer) => typeof answer === "object");
    if (excuse) {
      excused.push({ ...finding, by: excuse.by, ...(excuse.reason && { reason: mask(excuse.reason) }) });
      continue;
    }
    standing.push(item);
    for (const why of answers) if (typeof why === "string") notices.add(`${finding.file}:${finding.line}: ${why}.`);
  }
  return { standing, excused, notices: [...notices] };
}

function comments(setting: Policy["ignore_comments"]): Source {
  return ({ finding, leak, lines = [] }) => {
    const comment = leak
      ? leak.excused && leak
      : findIgnoreComment(finding, lines[finding.line - 2], lines[finding.line - 1]);
    if (!comment) return undefined;
    return whyNotCounted(comment, setting) ?? { by: "comment", reason: comment.reason };
  };
}

function acceptances(entries: readonly Acceptance[], by: Excuse["by"], file: string): Source {
  const byFingerprint = groupBy(entries, ({ fingerprint }) => fingerprint.toLowerCase());
  return ({ finding }) => {
    // A merge can leave two entries for one finding.
    const named = byFingerprint.get(finding.fingerprint) ?? [];
    const inForce = named.find((entry) => !hasExpired(entry));
    if (inForce) return { by, reason: inForce.reason };
    return named[0] && `its exception in ${file} expired after ${named[0].until}`;
  };
}

function allowlists(subject: Subject): Excuse | undefined {
  const listed = subject.leak?.allowlisted;
  const holds = originsOf(subject).every(({ commit = "" }) => listed?.commits?.includes(commit) ?? true);
  return holds ? listed : undefined;
}

function gitleaksIgnore(entries: readonly IgnoreEntry[], { secret_patterns }: Config["guard"]): Source {
  const customRules = secret_patterns.filter((pattern) => pattern.gitleaks && findsSecrets(pattern));
  const ignores = ignoreMatcher(entries, new Set(customRules.map(({ name }) => name)));
  return (subject) => {
    const isIgnored = (place: SecretLine): boolean => ignores(place, subject.finding.patterns ?? []);
    const holds = subject.leak && (isIgnored(lineOf(subject)) || originsOf(subject).every(isIgnored));
    return holds ? { by: ".gitleaksignore" } : undefined;
  };
}

function lineOf({ finding, leak, path = finding.file }: Subject): SecretLine {
  return { commit: finding.commit, file: path, line: leak?.matchLine ?? finding.line };
}

function originsOf(subject: Subject): readonly SecretLine[] {
  return subject.origins?.length ? subject.origins : [lineOf(subject)];
}
