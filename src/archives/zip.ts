// Lists a zip by its central directory: https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT, section 4.3.
// fflate's reader is not used, since it tells neither an encrypted member nor a damaged one from a sound one.
import { constants, crc32, inflateRawSync } from "node:zlib";
import { type Entry, REASONS, slice, storedEntry, Unreadable } from "./entry.ts";
import { ZIP_END, ZIP_END_BYTES } from "./formats.ts";

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, zip64Locator: 0x07064b50 };
const BYTES = { local: 30, central: 46, zip64End: 56, zip64Locator: 20 };
const [STORED, DEFLATED] = [0, 8];
const OTHER_METHODS: Record<number, string> = { 9: "Deflate64", 12: "bzip2", 14: "lzma", 93: "zstd", 95: "xz" };
const ENCRYPTED_FLAG = 1;
const ZIP64_FIELD = 1;
/** In a field of 32 bits: the value stands in the zip64 field. */
const SEE_ZIP64 = 0xffffffff;

interface Directory {
  readonly start: number;
  readonly end: number;
  readonly count: number;
  /** Members' offsets count from the start of the zip proper, which a stub such as a shell script may precede. */
  readonly stubLength: number;
  readonly comment: Buffer;
}

export function* zipEntries(zip: Buffer): Generator<Entry> {
  const { start, end, count, stubLength, comment } = findDirectory(zip);
  if (stubLength > 0) yield storedEntry("(stub)", zip.subarray(0, stubLength));
  if (comment.length > 0) yield storedEntry("(comment)", comment);
  let listed = 0;
  for (let at = start; at < end; listed++) {
    const header = slice(zip, at, BYTES.central);
    if (header.readUInt32LE(0) !== SIGNATURES.central) throw new Unreadable(REASONS.damaged);
    const name = slice(zip, at + BYTES.central, header.readUInt16LE(28));
    const extra = slice(zip, at + BYTES.central + name.length, header.readUInt16LE(30));
    yield toEntry(zip.subarray(stubLength), name.toString(), header, extra);
    at += BYTES.central + name.length + extra.length + header.readUInt16LE(32);
  }
  if (listed < count) throw new Unreadable(REASONS.damaged);
}

function findDirectory(zip: Buffer): Directory {
  const last = zip.lastIndexOf(ZIP_END, -ZIP_END_BYTES, "latin1");
  const record = slice(zip, last, ZIP_END_BYTES);
  const locator = last - BYTES.zip64Locator;
  const isZip64 = locator >= 0 && zip.readUInt32LE(locator) === SIGNATURES.zip64Locator;
  const end = isZip64 ? locator - BYTES.zip64End : last;
  const count = isZip64 ? readUInt64(zip, end + 32) : record.readUInt16LE(10);
  const length = isZip64 ? readUInt64(zip, end + 40) : record.readUInt32LE(12);
  const offset = isZip64 ? readUInt64(zip, end + 48) : record.readUInt32LE(16);
  const stubLength = end - length - offset;
  if (stubLength < 0) throw new Unreadable(REASONS.damaged);
  return { start: end - length, end, count, stubLength, comment: zip.subarray(last + ZIP_END_BYTES) };
}

function toEntry(zip: Buffer, name: string, header: Buffer, extra: Buffer): Entry {
  const wide = zip64Values(extra);
  const field = (at: number): number => {
    const value = header.readUInt32LE(at);
    return value === SEE_ZIP64 ? (wide.shift() ?? value) : value;
  };
  const [size, packedSize, offset] = [field(24), field(20), field(42)];
  const method = header.readUInt16LE(10);

  const read = (): Buffer => {
    if (header.readUInt16LE(8) & ENCRYPTED_FLAG) throw new Unreadable(REASONS.encrypted);
    if (method !== STORED && method !== DEFLATED) {
      throw new Unreadable(REASONS.unsupported(OTHER_METHODS[method] ?? "unknown"));
    }
    const local = slice(zip, offset, BYTES.local);
    if (local.readUInt32LE(0) !== SIGNATURES.local) throw new Unreadable(REASONS.damaged);
    const packed = slice(zip, offset + BYTES.local + local.readUInt16LE(26) + local.readUInt16LE(28), packedSize);
    // One chunk that holds it all saves zlib from joining chunks, which would double the memory.
    const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
    const isPlain = method === STORED || packedSize === 0;
    const content = isPlain ? packed : inflateRawSync(packed, { chunkSize, maxOutputLength: size + 1 });
    if (content.length !== size || crc32(content) !== header.readUInt32LE(16)) throw new Unreadable(REASONS.damaged);
    return content;
  };
  return { name, size: Math.max(size, packedSize), read };
}

/** The extra data is a list of fields, each with an id and a length of 16 bits. */
function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== ZIP64_FIELD) continue;
    const count = Math.min(extra.readUInt16LE(at + 2) >> 3, 3);
    return Array.from({ length: count }, (_, index) => readUInt64(extra, at + 4 + 8 * index));
  }
  return [];
}

function readUInt64(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}
