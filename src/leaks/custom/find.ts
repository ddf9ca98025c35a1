// Finds what the team's own patterns match. The steps and their order are those of a gitleaks rule.
import { ALLOWED } from "../../config/locations.ts";
import { FINGERPRINT } from "../../findings/fingerprint.ts";
import type { AllowlistTest } from "../../policy/allowlists.ts";
import { groupBy } from "../../support/group-by.ts";
import { escapeRegExp, type RequiredPattern, type UserPattern } from "../../support/pattern.ts";
import { Regex } from "../../support/regex/regex.ts";
import type { Candidate, Finder } from "../candidate.ts";
import { lineCounter } from "../lines.ts";
import type { Span } from "../passage.ts";

/** A match may begin this far before the sought text and reach into it, or end this far after it. */
const REACH = 4096;
const NEWLINE = 0x0a;

export interface Rule {
  readonly pattern: UserPattern;
  readonly regex: Regex | undefined;
  readonly path: Regex | undefined;
  readonly allowlists: AllowlistTest;
}

/** The text that the rules run over. */
interface Fragment {
  readonly bytes: Buffer;
  readonly path: string;
}

interface RuleMatch extends Candidate {
  /** Where the whole match starts, of which the secret may be a part. */
  readonly at: { readonly line: number; readonly column: number };
}

export function toRule(pattern: UserPattern, allowlists: AllowlistTest): Rule {
  const { name, regex, path, gitleaks } = pattern;
  return {
    pattern,
    regex: regex === undefined ? undefined : new Regex(regex, gitleaks ? "go" : "lines", name),
    path: path === undefined ? undefined : new Regex(path),
    allowlists,
  };
}

export function customFinder(rules: readonly Rule[]): Finder {
  const reporting = rules.filter(({ regex, pattern }) => regex && !pattern.skip_report);
  if (reporting.length === 0) return () => [];
  const anyTrigger = triggerSearch(reporting);

  return ({ bytes, text, from, to, place }) => {
    const offset = Math.max(0, from - REACH);
    if (!anyTrigger.test(text.slice(offset, to + REACH))) return [];
    const fragment = { bytes: bytes.subarray(offset, to + REACH), path: place.path };
    const lowerCase = fragment.bytes.toString().toLowerCase();
    return reporting
      .filter(({ pattern, regex }) => hasKeyword(lowerCase, pattern.keywords) && regex?.prefilter.test(lowerCase))
      .flatMap((rule) => matchWithRequired(rule, rules, fragment))
      .map(({ at, start, end, ...candidate }) => ({ ...candidate, start: offset + start, end: offset + end }));
  };
}

/** A rule with no keywords always runs. */
export function hasKeyword(lowerCase: string, keywords: readonly string[] = []): boolean {
  return keywords.length === 0 || keywords.some((word) => lowerCase.includes(word.toLowerCase()));
}

/** One search that tells whether any rule has to run. On most commits it is all that the rules cost. */
function triggerSearch(rules: readonly Rule[]): RegExp {
  // The text is read as bytes, so a keyword is sought only up to its first character beyond ASCII.
  const asSource = (keyword: string): string => escapeRegExp(keyword.replace(/[^ -~].*/s, ""));
  const triggers = rules.flatMap(({ pattern: { keywords }, regex }) =>
    keywords?.length ? keywords.map(asSource) : regex?.prefilter.source,
  );
  return new RegExp(triggers.join("|"), "i");
}

function matchWithRequired(rule: Rule, rules: readonly Rule[], fragment: Fragment): RuleMatch[] {
  let matches = matchRule(rule, fragment);
  // Where one rule is required twice, gitleaks is content with either distance.
  for (const [name, distances] of groupBy(rule.pattern.required ?? [], (required) => required.name)) {
    if (matches.length === 0) break;
    const partners = rules
      .filter(({ pattern }) => pattern.name === name)
      .flatMap((partner) => matchRule(partner, fragment))
      .filter(({ custom }) => !custom?.allowlisted.some(({ commits }) => commits === undefined))
      .sort((a, b) => a.at.line - b.at.line);
    const tests = distances.map((distance) => nearnessTest(partners, distance));
    matches = matches.filter((match) => tests.some((isNear) => isNear(match)));
  }
  return matches;
}

/** Both the partners and the matches that are tested must come in the order of their lines. */
function nearnessTest(partners: readonly RuleMatch[], required: RequiredPattern): (match: RuleMatch) => boolean {
  const { within_lines = Number.POSITIVE_INFINITY, within_columns = Number.POSITIVE_INFINITY } = required;
  let first = 0;
  return ({ at }) => {
    for (let index = first; ; index++) {
      const partner = partners[index]?.at;
      if (partner === undefined || partner.line > at.line + within_lines) return false;
      if (partner.line < at.line - within_lines) first++;
      else if (Math.abs(partner.column - at.column) <= within_columns) return true;
    }
  };
}

function matchRule(rule: Rule, { bytes, path }: Fragment): RuleMatch[] {
  if (rule.regex === undefined || rule.path?.test(path) === false) return [];
  const { engine } = rule.regex;
  const { name, entropy = 0, secret_group, gitleaks } = rule.pattern;
  const textOf = ({ start, end }: Span): string => bytes.toString("utf8", start, end);
  const lineAt = lineCounter(bytes);

  return engine.matchAll(bytes).flatMap(([whole, ...groups]): RuleMatch[] => {
    const match = withoutNewlines(bytes, whole);
    if (match.start === match.end) return [];
    const secret = (gitleaks ? gitleaksSecret(rule, bytes, match) : groups[(secret_group ?? 0) - 1]) ?? match;
    // Otherwise, under a pattern for hex digits, each `allow` would add a new finding.
    if (path === ALLOWED && FINGERPRINT.test(textOf(secret))) return [];
    if (entropy !== 0 && shannonEntropy(textOf(secret)) <= entropy) return [];

    const lines = linesOf(bytes, match);
    const texts = { secret: textOf(secret), match: textOf(match), line: textOf(lines) };
    const { start, end } = secret.start < secret.end ? secret : match;
    const line = lineAt(match.start);
    const custom = { allowlisted: rule.allowlists({ path, texts }), linesAbove: lineAt(start) - line };
    const at = { line, column: match.start - lines.start };
    return [{ start, end, pattern: name, rating: "high", basis: "custom", custom, at }];
  });
}

/** gitleaks runs the regex again on the matched text. The secret is `secretGroup`, or the first group that is not empty. */
function gitleaksSecret({ regex, pattern }: Rule, bytes: Buffer, match: Span): Span | undefined {
  if (!regex?.engine.groupCount) return undefined;
  const [again] = regex.engine.matchAll(bytes.subarray(match.start, match.end));
  const groups = again?.slice(1).map((group) => group ?? { start: 0, end: 0 }) ?? [];
  const group = pattern.secret_group ? groups[pattern.secret_group - 1] : groups.find(({ start, end }) => start < end);
  return group && { start: match.start + group.start, end: match.start + group.end };
}

function withoutNewlines(bytes: Buffer, { start, end }: Span): Span {
  while (start < end && bytes[start] === NEWLINE) start++;
  while (start < end && bytes[end - 1] === NEWLINE) end--;
  return { start, end };
}

/** The lines that a span lies on; of a very long one, the part nearby. */
export function linesOf(bytes: Buffer, { start, end }: Span): Span {
  const from = Math.max(0, start - REACH);
  const after = bytes.subarray(end, end + REACH);
  const lineEnd = after.indexOf(NEWLINE);
  return {
    start: from + bytes.subarray(from, start).lastIndexOf(NEWLINE) + 1,
    end: end + (lineEnd === -1 ? after.length : lineEnd),
  };
}

/** In bits for each character. Like gitleaks, it counts characters but divides by the length in bytes. */
function shannonEntropy(text: string): number {
  const counts = new Map<string, number>();
  for (const character of text) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / Buffer.byteLength(text));
  return shares.reduce((bits, share) => bits - share * Math.log2(share), 0);
}
