/** Literal paths or gitignore globs. An exclusion always wins. */
export interface PathFilter {
  readonly files?: readonly string[];
  readonly dirs?: readonly string[];
  readonly excludeFiles?: readonly string[];
  readonly excludeDirs?: readonly string[];
}

/** Kinds are ANDed; the values of one kind are ORed. */
export interface CommitFilter {
  readonly authors?: readonly string[];
  readonly committers?: readonly string[];
  readonly text?: string;
  /** YYYY-MM-DD in local time. Both days are included. */
  readonly startDate?: string;
  readonly endDate?: string;
  /** 200 when absent; 0 for all. */
  readonly maxCommits?: number;
  readonly merges?: boolean;
}
