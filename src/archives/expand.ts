// Bytes in, members out: expands an archive and those inside it, in memory, one member at a time.
import path from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { errorCode } from "../support/errors.ts";
import { type Entry, LIMITS, REASONS, storedEntry, Unreadable } from "./entry.ts";
import { archiveFormat, type Format } from "./formats.ts";
import { tarEntries } from "./tar.ts";
import { zipEntries } from "./zip.ts";

/** `name` is the path inside the archive, such as `lib/app.jar!/app.yml`; undefined for the file itself. */
export type Member =
  | { readonly kind: "read"; readonly name: string | undefined; readonly content: Buffer }
  | { readonly kind: "unread"; readonly name: string | undefined; readonly reason: string };

/** Stands between the name of an archive and a path inside it. */
export const INSIDE = "!/";

/** No deflated byte stands for more than this many. */
const BEST_DEFLATE_RATIO = 1032;
/** zlib checks its limit only between chunks, so it goes past it by up to one chunk. */
const LARGEST_REPEATED_CHUNK = 16 * 1024 * 1024;

/** What is left of the limits that hold for a file as a whole. */
interface Budget {
  members: number;
  bytes: number;
}

/**
 * Never throws at bad bytes. A file that is no archive is its own only member. An archive that cannot be opened is
 * given as unread, and then as plain bytes, since some of it may be stored without compression.
 */
export function expand(file: string, content: Buffer): Generator<Member> {
  const budget = { members: LIMITS.members, bytes: LIMITS.totalBytes };

  function* membersOf(names: readonly string[], bytes: Buffer): Generator<Member> {
    const name = names.join(INSIDE) || undefined;
    const format = archiveFormat(bytes);
    const entries = format && attempt(() => open(format, bytes, names.at(-1) ?? file, names.length, budget));
    if (typeof entries === "string") yield { kind: "unread", name, reason: entries };
    if (!Array.isArray(entries)) return yield { kind: "read", name, content: bytes };

    for (const entry of entries) {
      const inner = [...names, entry.name.replace(/^(\.\/)+/, "")];
      const read = entry.size > LIMITS.memberBytes ? REASONS.memberTooLarge : attempt(entry.read);
      if (typeof read === "string") yield { kind: "unread", name: inner.join(INSIDE), reason: read };
      else yield* membersOf(inner, read);
    }
  }
  return membersOf([], content);
}

/** Checks the limits by what the archive declares, so that a bomb is refused before it is expanded. */
function open(format: Format, archive: Buffer, name: string, depth: number, budget: Budget): Entry[] {
  if (depth >= LIMITS.depth) throw new Unreadable(REASONS.tooDeep);
  const entries: Entry[] = [];
  for (const entry of entriesOf(format, archive, name, budget)) {
    if (--budget.members < 0) throw new Unreadable(REASONS.tooMany);
    entries.push(entry);
  }
  const bytes = entries.reduce((sum, { size }) => sum + (size > LIMITS.memberBytes ? 0 : size), 0);
  if (bytes > budget.bytes) throw new Unreadable(REASONS.tooLarge);
  budget.bytes -= bytes;
  // A member's name can hold a secret too.
  const names = storedEntry("(names)", Buffer.from(entries.map((entry) => entry.name).join("\n")));
  return [...entries.filter(({ size }) => size > 0), names];
}

function entriesOf(format: Format, archive: Buffer, name: string, budget: Budget): Iterable<Entry> {
  if (format === "zip") return zipEntries(archive);
  if (format === "tar") return tarEntries(archive);
  if (format !== "gzip") throw new Unreadable(REASONS.unsupported(format));
  const content = gunzip(archive, budget);
  // A compressed tar counts as one archive.
  if (archiveFormat(content) === "tar") return tarEntries(content);
  return [storedEntry(path.posix.basename(name).replace(/\.gz$/i, ""), content)];
}

/** gzip declares no size that can be trusted, so a failed attempt is charged to the budget in full. */
function gunzip(gzip: Buffer, budget: Budget): Buffer {
  const most = Math.min(LIMITS.memberBytes, budget.bytes, gzip.length * BEST_DEFLATE_RATIO);
  if (most <= 0) throw new Unreadable(REASONS.tooLarge);
  budget.bytes -= most;
  try {
    // The last four bytes usually give the size. One chunk of that size saves zlib from joining chunks.
    const declared = gzip.readUInt32LE(gzip.length - 4);
    const chunkSize = (declared > LARGEST_REPEATED_CHUNK ? most : Math.min(most, declared)) + constants.Z_DEFAULT_CHUNK;
    const content = gunzipSync(gzip, { chunkSize, maxOutputLength: most });
    budget.bytes += most;
    return content;
  } catch (error) {
    if (errorCode(error) !== "ERR_BUFFER_TOO_LARGE") throw error;
    throw new Unreadable(most === LIMITS.memberBytes ? REASONS.memberTooLarge : REASONS.tooLarge);
  }
}

/** The result, or the reason why there is none. */
function attempt<Result>(read: () => Result): Result | string {
  try {
    return read();
  } catch (error) {
    return error instanceof Unreadable ? error.message : REASONS.damaged;
  }
}
