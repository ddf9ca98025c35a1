// The one way in which the program writes config: comments stay, and protected keys are refused.
import { existsSync, realpathSync, statSync } from "node:fs";
import { Document, isCollection, isMap, parseDocument, type YAMLMap } from "yaml";
import { UserError } from "../support/errors.ts";
import { readOptionalText, writeFileAtomic } from "../support/files.ts";
import { defaultConfig } from "./config.ts";
import { checkData, explain, parseData } from "./data-file.ts";
import { type Entry, FILE_ONLY_KEYS, hasNoEffect, isApiKey, keyOf, toEntries } from "./entries.ts";
import { configFileSchema } from "./schema.ts";

/** The parts of a dotted key. A model's name, under `pricing`, may itself hold dots. */
export function splitKey(key: string): string[] {
  const [, provider, model, field] = /^providers\.([^.]+)\.pricing\.(.+?)(?:\.(\w+_per_1m))?$/.exec(key) ?? [];
  return provider && model ? ["providers", provider, "pricing", model, ...(field ? [field] : [])] : key.split(".");
}

/** Sets values by dotted key; `undefined` removes one. Nothing is written unless the whole file is then valid. */
export function setConfigValues(file: string, values: Readonly<Record<string, unknown>>): void {
  const { text, holdsKey } = editedConfig(file, values);
  const exists = existsSync(file);
  // A dotfile manager's link stays a link.
  const target = exists ? realpathSync(file) : file;
  const keptMode = exists ? statSync(target).mode & 0o777 : undefined;
  writeFileAtomic(target, text, holdsKey ? 0o600 : keptMode);
}

/** What `setConfigValues` would write. */
export function editedConfig(
  file: string,
  values: Readonly<Record<string, unknown>>,
): { text: string; holdsKey: boolean } {
  const changes = Object.entries(values).flatMap(([key, value]) => checkedChanges(key, value, file));
  const before = readOptionalText(file);
  const isJson = /\.json$/i.test(file);
  const document = parseData({ name: file, text: before ?? "" }) ? parseDocument(before ?? "") : startDocument(before);
  for (const change of changes) apply(document, change);

  const edited = isJson ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 });
  const after = { name: file, text: before?.includes("\r\n") ? edited.replace(/\r?\n/g, "\r\n") : edited };
  const holdsKey = toEntries(checkData(configFileSchema, parseData(after), after), file).some(isApiKey);
  return { text: after.text, holdsKey };
}

function checkedChanges(key: string, value: unknown, file: string): Pick<Entry, "path" | "value">[] {
  const path = splitKey(key);
  refuseProtected([{ path }, ...toEntries(value, file, path)], file);
  const entries = toEntries(checked(path, value), file);
  if (value === undefined || value === "") {
    // Removing a section would remove the protected keys under it.
    refuseProtected(
      toEntries(defaultConfig(), file).filter((entry) => keyOf(entry).startsWith(`${key}.`)),
      file,
    );
    return [{ path, value: undefined }];
  }
  return hasNoEffect({ path }) ? [{ path, value }] : entries;
}

export function assertKnownKey(key: string): void {
  checked(splitKey(key), undefined);
}

function checked(path: readonly string[], value: unknown): unknown {
  const result = configFileSchema.safeParse(path.reduceRight((child, name) => ({ [name]: child }), value));
  if (result.success) return result.data;
  const { problem, hint } = explain(result.error, configFileSchema);
  throw new UserError(`${problem}.`, { hint });
}

function refuseProtected(changes: readonly Pick<Entry, "path">[], file: string): void {
  const touched = FILE_ONLY_KEYS.find((key) => changes.some((change) => `${keyOf(change)}.`.startsWith(`${key}.`)));
  if (touched === undefined) return;
  throw new UserError(`${touched} cannot be set by a command, so that no script or agent can change it unseen.`, {
    hint: `Edit ${file} yourself.`,
  });
}

/** For a file that is missing, or holds only comments. */
function startDocument(comments = ""): Document {
  return parseDocument(`${comments.trimEnd()}${comments.trim() && "\n"}version: 1\n`);
}

function apply(document: Document, { path, value }: Pick<Entry, "path" | "value">): void {
  if (value === undefined) {
    if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  for (let depth = 1; depth < path.length; depth++) {
    const parent = document.getIn(path.slice(0, depth), true);
    if (parent === undefined || isMap(parent)) continue;
    // A heading with nothing under it, or an alias, becomes a map of its own and keeps its comments.
    const { comment, commentBefore } = parent as YAMLMap;
    const map = new Document((parent as YAMLMap).toJS(document) ?? {}).contents;
    if (isCollection(map)) map.commentBefore = [commentBefore, comment].filter(Boolean).join("\n") || undefined;
    document.setIn(path.slice(0, depth), map);
  }
  document.setIn(path, value);
}
