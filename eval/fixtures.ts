// Reads the corpus: each folder is one change, with the findings that a review of it should give.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { RULE_IDS } from "../src/findings/rules.ts";
import { SEVERITIES } from "../src/findings/severity.ts";
import { errorMessage, UserError } from "../src/support/errors.ts";
import { decodeText } from "../src/support/files.ts";

const CORPUS = path.resolve("eval/corpus");

export const LANGUAGES = ["go", "typescript", "javascript", "python", "java", "php"] as const;
export type Language = (typeof LANGUAGES)[number];

const TRAITS = ["cross-file", "beyond-diff", "large-refactor", "framework", "two-bugs", "looks-dangerous"] as const;
export type Trait = (typeof TRAITS)[number];

const expectedSchema = z.strictObject({
  file: z.string().min(1),
  line: z.int().positive(),
  /** The lowest that counts as a match. */
  severity: z.enum(SEVERITIES),
  rule_id: z.enum(RULE_IDS),
  description: z.string().min(1),
});

const witnessSchema = z.strictObject({
  command: z.tuple([z.string()], z.string()),
  fails_with: z.string().min(1),
});

const fixtureSchema = z
  .strictObject({
    clean: z.boolean(),
    language: z.enum(LANGUAGES),
    pair: z.string().optional(),
    held_out: z.boolean(),
    traits: z.array(z.enum(TRAITS)),
    description: z.string().min(1),
    expected: z.array(expectedSchema).default([]),
    witness: witnessSchema.optional(),
  })
  .refine(({ clean, expected }) => clean === (expected.length === 0), "Buggy fixtures, and no others, expect findings")
  .refine(({ clean, witness }) => !(clean && witness), "The witness belongs in the buggy fixture");

export type Expected = z.infer<typeof expectedSchema>;
export type Witness = z.infer<typeof witnessSchema>;
export type Fixture = z.infer<typeof fixtureSchema> & { name: string; folder: string };

/** Fixes a fifth of the corpus as held out. Takes the name of a pair, or of a fixture that has no twin. */
export function isHeldOut(pair: string): boolean {
  return createHash("sha256").update(pair).digest().readUInt32BE() % 5 === 0;
}

/** Every fixture, in order of name. */
export function loadFixtures(corpus = CORPUS): Fixture[] {
  return readdirSync(corpus, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => loadFixture(path.join(corpus, name)));
}

export function loadFixture(folder: string): Fixture {
  const file = path.join(folder, "fixture.json");
  try {
    const fields = fixtureSchema.parse(JSON.parse(decodeText(readFileSync(file), file)));
    return { ...fields, name: path.basename(folder), folder };
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : errorMessage(cause);
    throw new UserError(`Cannot load ${file}: ${reason}`, { hint: "eval/README.md gives the format.", cause });
  }
}

export function twinOf(buggy: Fixture): Fixture {
  return loadFixture(`${buggy.folder}-clean`);
}

/** The text of each file in one of a fixture's trees, by its path with forward slashes, in order of path. */
export function readTree(fixture: Fixture, tree: "before" | "after" | "witness"): Map<string, string> {
  const root = path.join(fixture.folder, tree);
  if (!existsSync(root)) return new Map();
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .sort();
  return new Map(files.map((file) => [file, readFileSync(path.join(root, file), "utf8")]));
}
