// .commitbrief/allowed.yml: the findings that the team has excused, one at a time.
import * as z from "zod";
import { checkData, parseData } from "../config/data-file.ts";
import { list, section, text } from "../config/fields.ts";
import { ALLOWED } from "../config/locations.ts";
import { FINGERPRINT } from "../findings/fingerprint.ts";
import { decodeText } from "../support/files.ts";
import { type Acceptance, isDay } from "./acceptance.ts";

const DAY = "must be a day such as 2030-12-31";

/** YAML reads a bare day as a time. */
const day = z.preprocess(
  (value) => (value instanceof Date ? value.toISOString().slice(0, 10) : value),
  z.string(DAY).trim().refine(isDay, DAY),
);

const entry = section({
  fingerprint: text.toLowerCase().regex(FINGERPRINT, "must be the 16 characters that a report gives"),
  file: text,
  rule_id: text,
  reason: text,
  until: day,
}).refine(({ fingerprint, reason }) => fingerprint && reason, "must have a fingerprint and a reason");

export function parseAllowed(bytes: Uint8Array): Acceptance[] {
  const file = { name: ALLOWED, text: decodeText(bytes, ALLOWED) };
  return checkData(list(entry), parseData(file) ?? [], file) as Acceptance[];
}
