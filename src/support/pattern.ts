// The patterns that a team adds to the built-in ones, in `guard.secret_patterns` or in a gitleaks config.

/** The name of an entry whose allowlists hold for every pattern. */
export const EVERY_PATTERN = "*";

/**
 * config/schema.ts says what each field means. An entry with neither `regex` nor `path` finds nothing: it holds
 * allowlists for the built-in patterns that its name stands for.
 */
export interface UserPattern {
  name: string;
  regex?: string;
  path?: string;
  keywords?: string[];
  entropy?: number;
  secret_group?: number;
  required?: RequiredPattern[];
  skip_report?: boolean;
  allowlists?: Allowlist[];
  /** It comes from a gitleaks config, so its regex and its secret are read as gitleaks reads them. */
  gitleaks?: true;
}

export interface RequiredPattern {
  name: string;
  within_lines?: number;
  within_columns?: number;
}

export interface Allowlist {
  description?: string;
  condition?: "or" | "and";
  commits?: string[];
  paths?: string[];
  regexes?: string[];
  regex_target?: "secret" | "match" | "line";
  stopwords?: string[];
  /** Nobody wrote it: it stands for something that gitleaks always does. */
  implied?: true;
}

export function findsSecrets({ regex, path }: UserPattern): boolean {
  return regex !== undefined || path !== undefined;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}
