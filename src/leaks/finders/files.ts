// Finds what the kind of a file gives away: a key store, a saved login, or a table with a column of passwords.
import type { Candidate } from "../candidate.ts";
import { judgeAll } from "../judge/judge.ts";
import type { Passage } from "../passage.ts";
import { extensionOf } from "../place.ts";
import { type Field, NO_FIELDS } from "../structure/field.ts";
import { readLayout } from "../structure/layouts.ts";
import { readCsv, readSqlDump } from "../structure/tables.ts";

export const KEY_STORE = "PKCS 12 or Java key store";

/** In hex: a Java store, unless its first entry is a trusted certificate. */
const JAVA_KEY_STORE = /^(?:feedfeed|cececece).{22}(?!02)/;
/** The object id of an encrypted key in a PKCS 12 store. */
const SHROUDED_KEY_OID = "2a864886f70d010c0a0102";
const LONGEST_HEADING = 4096;

/** `content` is the whole file, in which the passage begins at `offset`. */
export function findByKindOfFile(passage: Passage, content: Buffer, offset: number): Candidate[] {
  const { bytes, text, place } = passage;
  if (offset === 0 && isKeyStore(bytes)) {
    // Android's debug store has a published password, and signs nothing that matters.
    const rating = place.purpose === "live" && !place.path.endsWith("debug.keystore") ? "high" : "info";
    return [{ start: 0, end: text.length, pattern: KEY_STORE, rating, basis: "shape" }];
  }
  return judgeAll(passage, [...readLayout(passage), ...readTable(passage, content)]);
}

function readTable(passage: Passage, content: Buffer): readonly Field[] {
  const extension = extensionOf(passage.place.path);
  if (extension === "sql" || extension === "dump") return readSqlDump(passage);
  if (extension !== "csv" && extension !== "tsv") return NO_FIELDS;
  return readCsv(passage, content.toString("latin1", 0, LONGEST_HEADING).split("\n", 1)[0] ?? "");
}

function isKeyStore(bytes: Buffer): boolean {
  // Both kinds begin with bytes that text does not.
  if ((bytes[1] ?? 0) < 0x80) return false;
  return bytes[0] === 0x30
    ? bytes.includes(SHROUDED_KEY_OID, 0, "hex")
    : JAVA_KEY_STORE.test(bytes.toString("hex", 0, 16));
}
