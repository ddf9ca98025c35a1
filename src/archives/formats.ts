// Tells an archive by its bytes. This is all of archives/ that a commit without an archive loads.

/** By the bytes that each starts with, as Latin-1. Only the first two can be opened; the rest are named to the user. */
const MAGIC = [
  ["zip", "PK\x03\x04"],
  ["gzip", "\x1f\x8b\x08"],
  ["7z", "7z\xbc\xaf\x27\x1c"],
  ["xz", "\xfd7zXZ\0"],
  ["zstd", "\x28\xb5\x2f\xfd"],
  ["rar", "Rar!\x1a\x07"],
  ["lz4", "\x04\x22\x4d\x18"],
  ["lzip", "LZIP\x01"],
  ["compress", "\x1f\x9d\x90"],
  ["cab", "MSCF\0\0\0\0"],
  ["deb", "!<arch>\ndebian-binary"],
  ["rpm", "\xed\xab\xee\xdb"],
] as const;

export type Format = (typeof MAGIC)[number][0] | "tar" | "bzip2" | "encrypted Office";

export const ZIP_END = "PK\x05\x06";
export const ZIP_END_BYTES = 22;
const OFFICE_CONTAINER = "\xd0\xcf\x11\xe0";

export function archiveFormat(content: Buffer): Format | undefined {
  const head = content.toString("latin1", 0, 265);
  if (head.startsWith("ustar\0", 257) || head.startsWith("ustar  \0", 257)) return "tar";
  if (head.startsWith("BZh") && head.startsWith("1AY&SY", 4)) return "bzip2";
  if (head.startsWith(OFFICE_CONTAINER) && content.includes("EncryptedPackage", 0, "utf16le"))
    return "encrypted Office";
  const known = MAGIC.find(([, magic]) => head.startsWith(magic));
  // An executable jar starts with a shell script, so a zip is also known by its end.
  return (
    known?.[0] ?? (content.toString("latin1", content.length - ZIP_END_BYTES).startsWith(ZIP_END) ? "zip" : undefined)
  );
}
