// Tells an archive by its bytes. This is all of archives/ that a commit without an archive loads.

/** What each starts with, as Latin-1. Only zip, gzip and tar can be opened; the rest are named to the user. */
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
  ["xar", "xar!\0"],
  ["git pack", "PACK\0\0\0\x02"],
  ["git bundle", "# v2 git bundle\n"],
  ["git bundle", "# v3 git bundle\n"],
] as const;

export type Format = (typeof MAGIC)[number][0] | "tar" | "bzip2" | "lzma" | "encrypted Office";

export const ZIP_END = "PK\x05\x06";
export const ZIP_END_BYTES = 22;
const LONGEST_ZIP_COMMENT = 0xffff;
const OFFICE_CONTAINER = "\xd0\xcf\x11\xe0";
/** The oldest tar, which Automake still writes, has no magic. Its header has a name, a mode and later a checksum. */
const TAR_HEADER = /^.{257}ustar(?: {2})?\0|^.{99}\0[0-7 ]{7}\0.{40}[0-7 ]{6}\0 /s;

export function archiveFormat(content: Buffer): Format | undefined {
  const head = content.toString("latin1", 0, 265);
  if (head.includes("\0") && TAR_HEADER.test(head)) return "tar";
  if (head.startsWith("BZh") && head.startsWith("1AY&SY", 4)) return "bzip2";
  if (head.startsWith("]\0\0") && head.startsWith("\xff".repeat(8), 5)) return "lzma";
  if (head.startsWith(OFFICE_CONTAINER) && content.includes("EncryptedPackage", 0, "utf16le"))
    return "encrypted Office";
  return MAGIC.find(([, magic]) => head.startsWith(magic))?.[0] ?? (endsAsZip(content, head) ? "zip" : undefined);
}

/** An executable jar or a self-extracting zip starts as a program does. Only there is a closing comment allowed for. */
function endsAsZip(content: Buffer, head: string): boolean {
  const isProgram = head.startsWith("#!") || head.startsWith("MZ");
  const tail = content.subarray(-(ZIP_END_BYTES + (isProgram ? LONGEST_ZIP_COMMENT : 0)));
  const at = tail.lastIndexOf(ZIP_END, -ZIP_END_BYTES, "latin1");
  return at !== -1 && at + ZIP_END_BYTES + tail.readUInt16LE(at + 20) === tail.length;
}
