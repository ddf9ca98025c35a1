// What a pattern and an allowlist may hold. `guard.secret_patterns` and a gitleaks config share these fields.
import * as z from "zod";
import { errorMessage } from "../support/errors.ts";
import { EVERY_PATTERN, findsSecrets, type UserPattern } from "../support/pattern.ts";
import { isRecord } from "../support/records.ts";
import { Regex } from "../support/regex/regex.ts";
import { amount, count, list, oneOf, section, text, toggle } from "./fields.ts";

/** Not trimmed: a space in these is meant. */
const exactText = z.string("must be text; put it in single quotes");

export const ALLOWLIST_FIELDS = {
  description: text.describe("Why these are safe."),
  condition: z
    .preprocess((word) => ({ "&&": "and", "||": "or" })[String(word)] ?? word, oneOf(["or", "and"]))
    .describe("`or` (the default): any test excuses. `and`: each kind of test that is given must pass."),
  commits: list(text).describe("Full commit ids."),
  paths: list(exactText).describe("Regular expressions for the path."),
  regexes: list(exactText).describe("Regular expressions for what `regex_target` names."),
  regex_target: oneOf(["secret", "match", "line"]).describe("What `regexes` are held against; `secret` by default."),
  stopwords: list(exactText).describe("Words that the secret may contain, in any letter case."),
};

export const DISTANCE_FIELDS = {
  within_lines: count().describe("How many lines away its match may start."),
  within_columns: count().describe("How many columns away its match may start."),
};

export const PATTERN_FIELDS = {
  regex: exactText.describe("Go or JavaScript syntax."),
  path: exactText.describe("A regular expression for the path. Without `regex`, the file itself is the finding."),
  keywords: list(exactText).describe("The pattern runs only on a file that holds one of these, in any letter case."),
  entropy: amount.describe("The secret must have more bits for each character than this."),
  secret_group: count(1000).describe("Which group of `regex` is the secret; the whole match by default."),
  skip_report: toggle.describe("The pattern only serves as another's `required`."),
};

/** Renames each key to the field that it spells in another way, such as `secretGroup` for `secret_group`. */
export function respellKeys(value: unknown, fields: object): unknown {
  if (!isRecord(value)) return value;
  const bare = (key: string): string => key.replaceAll("_", "").toLowerCase();
  const fieldFor = (key: string): string => Object.keys(fields).find((field) => bare(field) === bare(key)) ?? key;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [fieldFor(key), item]));
}

export interface Fault {
  readonly path: (string | number)[];
  readonly message: string;
}

/** What keeps a pattern from running. No message quotes an expression, which may spell out a secret. */
export function patternFaults(pattern: UserPattern): Fault[] {
  const { regex, secret_group = 0, allowlists = [] } = pattern;
  const faults = expressionsOf(pattern).flatMap(({ path, regex }) => {
    const reason = whyInvalid(regex);
    return reason ? [{ path, message: `is not a valid regular expression: ${reason}` }] : [];
  });
  if (faults.length > 0) return faults;
  const groups = regex === undefined ? secret_group : regexOf(pattern, regex).engine.groupCount;
  if (secret_group > groups) faults.push({ path: ["secret_group"], message: `is more than the regex has (${groups})` });
  for (const [index, { commits, paths, regexes, stopwords }] of allowlists.entries()) {
    if ([commits, paths, regexes, stopwords].some((tests) => tests?.length)) continue;
    faults.push({ path: ["allowlists", index], message: "must have commits, paths, regexes or stopwords" });
  }
  return faults;
}

interface Expression {
  readonly path: Fault["path"];
  readonly source: string;
  readonly regex: Regex;
}

export function expressionsOf(pattern: UserPattern): Expression[] {
  const inGo = (source: string, ...path: Fault["path"]): Expression => ({ path, source, regex: new Regex(source) });
  const { regex, path, allowlists = [] } = pattern;
  return [
    ...(regex === undefined ? [] : [{ path: ["regex"], source: regex, regex: regexOf(pattern, regex) }]),
    ...(path === undefined ? [] : [inGo(path, "path")]),
    ...allowlists.flatMap((allowlist, index) =>
      (["paths", "regexes"] as const).flatMap(
        (key) => allowlist[key]?.map((source, at) => inGo(source, "allowlists", index, key, at)) ?? [],
      ),
    ),
  ];
}

function regexOf({ gitleaks }: UserPattern, source: string): Regex {
  return new Regex(source, gitleaks ? "go" : "lines");
}

function whyInvalid(regex: Regex): string | undefined {
  try {
    return regex.engine && undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

export const HOLDS_BACKSPACE =
  "holds a backspace, which is what \\b means in double quotes; use single quotes, or \\\\b";
/** As JavaScript writes one: slashes at both ends, and no bare one between. */
const BETWEEN_SLASHES = /^\/(?:\\.|\[[^\]]*\]|[^/\\[])+\/[dgimsuvy]*$/;
const GLOB = /^\*|\*\*|\/\*\./;

/** Slips that would compile, and then never match. */
function slipIn({ path, source }: Expression): string | undefined {
  if (source === "") return "must not be empty";
  if (source.includes("\b")) return HOLDS_BACKSPACE;
  if (path.includes("path") || path.includes("paths")) {
    return GLOB.test(source) ? "looks like a glob, but takes a regular expression, such as '\\.pem$'" : undefined;
  }
  if (!BETWEEN_SLASHES.test(source)) return undefined;
  return "has slashes around it, which would have to match too; leave them out, and write (?i) for the flag i or [/] for a slash";
}

function inAnySpelling<Shape extends z.ZodRawShape>(shape: Shape): ReturnType<typeof section<Shape>> {
  return z.preprocess((value) => respellKeys(value, shape), section(shape));
}

const secretPattern = inAnySpelling({
  name: text.describe("What a report calls the match."),
  ...PATTERN_FIELDS,
  required: list(inAnySpelling({ name: text.describe("Another pattern of this file."), ...DISTANCE_FIELDS })).describe(
    "Patterns that must also match in the file.",
  ),
  allowlists: list(inAnySpelling(ALLOWLIST_FIELDS)).describe("Matches of this pattern to excuse."),
});

export const secretPatterns = list(secretPattern).superRefine((entries, context) => {
  const names = entries.map(({ name }) => name);
  for (const [index, entry] of entries.entries()) {
    for (const { path, message } of faultsOfOurs(entry as UserPattern, names)) {
      context.addIssue({ code: "custom", path: [index, ...path], message });
    }
  }
});

function faultsOfOurs(pattern: UserPattern, names: readonly unknown[]): Fault[] {
  if (!pattern.name || pattern.name === EVERY_PATTERN || !findsSecrets(pattern)) {
    return [{ path: [], message: "must have a name, and a regex or a path" }];
  }
  const slips = expressionsOf(pattern).flatMap((expression) => {
    const message = slipIn(expression);
    return message ? [{ path: expression.path, message }] : [];
  });
  const unknown = (pattern.required ?? []).flatMap(({ name }, index) =>
    names.includes(name) ? [] : [{ path: ["required", index], message: "must name another pattern of this file" }],
  );
  return [...slips, ...unknown, ...patternFaults(pattern)].map(({ path, message }) => ({
    path,
    message: `of "${pattern.name}" ${message}`,
  }));
}

/** Anchors, escapes, flags, choices and a folder followed by `.*`: none of these is likely in a glob. */
const REGEX_SYNTAX = /^\^|\$$|\\[.dw/]|\(\?|\([^()]*\|[^()]*\)|\.\+|(?:^|\/)\.\*(?:$|\/)/;

export const glob = text.refine(
  (path) => !REGEX_SYNTAX.test(path),
  "looks like a regular expression, but takes a glob, such as test/** or *.pem (a name that starts with a dot is [.]*)",
);
