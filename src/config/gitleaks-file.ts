// Reads one file of gitleaks' config into the fields of our own patterns.
import path from "node:path";
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { UserError } from "../support/errors.ts";
import { decodeText } from "../support/files.ts";
import { EVERY_PATTERN, type UserPattern } from "../support/pattern.ts";
import { isRecord } from "../support/records.ts";
import { pasteFault } from "./data-file.ts";
import { list, text, toggle } from "./fields.ts";
import { ALLOWLIST_FIELDS, DISTANCE_FIELDS, PATTERN_FIELDS, respellKeys } from "./secret-patterns.ts";

export interface GitleaksFile {
  readonly extend: { use_default?: boolean; path?: string; url?: string; disabled_rules?: string[] };
  readonly rules: readonly UserPattern[];
  /** Each global allowlist, under the name of each rule that it is for. */
  readonly allowlists: readonly UserPattern[];
  /** What the file asks for and does not happen here, a sentence each. */
  readonly leftOut: readonly string[];
}

export function parseGitleaksFile(name: string, bytes: Buffer): GitleaksFile {
  const leftOut: string[] = [];
  const { extend = {}, rules = [], ...global } = checkedFile(name, bytes, leftOut);
  extend.path &&= path.posix.normalize(extend.path.replaceAll("\\", "/"));
  if (extend.url) leftOut.push(`${name}: extend.url is not followed, as in gitleaks.`);
  const patterns = rules.map(({ id, required, allowlist, allowlists, description, tags, ...fields }): UserPattern => {
    if (!id) throw unusable(name, "a rule has no id");
    const partners = required?.map(({ id = "", ...distance }) => ({ name: id, ...distance }));
    return { name: id, ...fields, required: partners, allowlists: inBothForms({ allowlist, allowlists }) };
  });
  const allowlists = inBothForms(global).flatMap(({ target_rules = [], ...each }) =>
    (target_rules.length > 0 ? target_rules : [EVERY_PATTERN]).map((id) => ({ name: id, allowlists: [each] })),
  );
  // Of two rules with one id, gitleaks keeps the later.
  return { extend, rules: [...new Map(patterns.map((rule) => [rule.name, rule])).values()], allowlists, leftOut };
}

function inBothForms<List>({ allowlist, allowlists = [] }: { allowlist?: List; allowlists?: List[] }): List[] {
  return allowlist ? [allowlist, ...allowlists] : allowlists;
}

/** As in gitleaks, keys may have any letter case, and an unknown one is no error. It is named in `leftOut`. */
function checkedFile(name: string, bytes: Buffer, leftOut: string[]) {
  const table = <Shape extends z.ZodRawShape>(shape: Shape) =>
    z.preprocess((value) => {
      const respelt = respellKeys(value, shape);
      if (!isRecord(respelt)) return respelt;
      for (const key of Object.keys(respelt).filter((key) => !(key in shape))) {
        leftOut.push(`${name}: the key "${key.slice(0, 40)}" is unknown, and has no effect.`);
      }
      return Object.fromEntries(Object.entries(respelt).flatMap(([key, item]) => loosely(key, item, shape[key])));
    }, z.object(shape, "must be a table").partial());

  const ignored = z.unknown();
  const ruleAllowlist = table(ALLOWLIST_FIELDS);
  const sharedAllowlist = table({ ...ALLOWLIST_FIELDS, target_rules: list(text) });
  const rule = table({
    id: text,
    description: ignored,
    tags: ignored,
    ...PATTERN_FIELDS,
    required: list(table({ id: text, ...DISTANCE_FIELDS })),
    allowlist: ruleAllowlist,
    allowlists: list(ruleAllowlist),
  });
  const file = table({
    title: ignored,
    description: ignored,
    min_version: ignored,
    extend: table({ use_default: toggle, path: text, url: text, disabled_rules: list(text) }),
    rules: list(rule),
    allowlist: sharedAllowlist,
    allowlists: list(sharedAllowlist),
  });

  const { data, error } = file.safeParse(parseToml(name, decodeText(bytes, name)));
  if (data) return data;
  const [issue] = error.issues as [z.core.$ZodIssue];
  throw unusable(name, `${z.core.toDotPath(issue.path)} ${issue.message}`);
}

/** gitleaks reads empty text as not set, and one value as a list of one. */
function loosely(key: string, value: unknown, field: unknown): [string, unknown][] {
  if (value === "") return [];
  return [[key, field instanceof z.ZodArray && !Array.isArray(value) ? [value] : value]];
}

function parseToml(name: string, source: string): unknown {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // After its first line, the message quotes the file.
    const reason = error.message.replace(/^Invalid TOML document: |\n.*/gs, "");
    const [line, fault] = pasteFault(source) ?? [error.line, reason];
    throw unusable(`${name}:${line}`, `this is not valid TOML: ${fault}`);
  }
}

export function unusable(where: string, problem: string): UserError {
  return new UserError(`${where}: ${problem}.`, {
    hint: "Correct it. To go on without the gitleaks files, set `gitleaks: false` under `guard` in your config.",
  });
}
