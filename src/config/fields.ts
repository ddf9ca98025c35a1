// Building blocks for the schemas of files that people type. Each takes the spellings that can only mean one thing.
import * as z from "zod";
import { parseDuration } from "../support/duration.ts";
import { isRecord } from "../support/records.ts";

const BOOLEAN_WORDS = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

function fromText<Schema extends z.ZodType>(
  read: (text: string) => unknown,
  schema: Schema,
): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => (typeof value === "string" ? read(value.trim()) : value), schema);
}

function numberFromText(text: string): unknown {
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export const text = z.string("must be text; put it in quotes").trim();

export const toggle = fromText(
  (word) => BOOLEAN_WORDS.get(word.toLowerCase()) ?? word,
  z.boolean("must be true or false"),
);

export const amount = fromText(numberFromText, z.number("must be a number, 0 or more").min(0));

export function count(most = 1_000_000_000): z.ZodType<number> {
  const expectation =
    most < 1_000_000_000 ? `must be a whole number from 0 to ${most}` : "must be a whole number, 0 or more";
  return fromText(numberFromText, z.int(expectation).min(0).max(most));
}

export const version = fromText(numberFromText, z.literal(1, "must be 1; a later format needs a newer commitbrief"));

const DURATION = "must be a time such as 90s or 10m, or a number of seconds";
export const duration = z.union([z.string(), z.number()], DURATION).refine((value) => parseDuration(value), DURATION);

export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return fromText((word) => word.toLowerCase(), z.enum(words, `must be one of ${words.join(", ")}`));
}

export function list<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, "must be a list");
}

/** Fixed keys, all optional. A key left blank counts as absent. */
export function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<{ [Key in keyof Shape]?: z.output<Shape[Key]> }> {
  const keys = z.strictObject(shape, "must hold keys with values").partial();
  const withoutBlanks = (value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).filter(([key, item]) => !(key in shape && (item ?? "") === "")))
      : value;
  return z.preprocess(withoutBlanks, keys) as z.ZodType<{ [Key in keyof Shape]?: z.output<Shape[Key]> }>;
}
