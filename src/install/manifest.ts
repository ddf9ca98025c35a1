// A project's package.json, read and edited without disturbing its layout.
import path from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import * as z from "zod";
import { UserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";

const strings = z.record(z.string(), z.string()).optional().catch(undefined);
const text = z.string().optional().catch(undefined);
const manifestSchema = z.object({
  version: text,
  releases: text,
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
});

export interface Manifest {
  readonly file: string;
  readonly data: z.infer<typeof manifestSchema>;
  set(key: string[], value: string): void;
  text(): string;
}

export function readManifest(dir: string): Manifest | undefined {
  const file = path.join(dir, "package.json");
  const original = readOptionalFile(file)?.toString();
  if (original === undefined) return undefined;
  // trimStart drops a byte order mark too; it is put back on writing.
  let json = original.trimStart();
  const lead = original.slice(0, original.length - json.length);
  const indent = /^[ \t]+/m.exec(json)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return {
    file,
    data: parse(file, json),
    set(key, value) {
      json = applyEdits(json, modify(json, key, value, { formattingOptions }));
    },
    text: () => lead + json,
  };
}

function parse(file: string, json: string): Manifest["data"] {
  try {
    return manifestSchema.parse(JSON.parse(json));
  } catch (cause) {
    throw new UserError(`${file} does not hold a JSON object.`, { hint: "Mend it and run this again.", cause });
  }
}
