// Archives for tests, written by libraries that the product does not read them with.
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { createTar } from "nanotar";

type Files = Record<string, string | Uint8Array>;

const bytesOf = (files: Files) => Object.entries(files).map(([name, data]) => [name, Buffer.from(data)] as const);

export const zip = (files: Files, level: 0 | 1 | 9 = 1) =>
  Buffer.from(zipSync(Object.fromEntries(bytesOf(files)), { level }));
export const tar = (files: Files) => Buffer.from(createTar(bytesOf(files).map(([name, data]) => ({ name, data }))));
export const tgz = (files: Files) => gzipSync(tar(files));

/** Changes a field in each header of a zip's central directory. */
export function withHeaders(archive: Buffer, change: (header: Buffer) => void) {
  const copy = Buffer.from(archive);
  for (let at = copy.indexOf("PK\x01\x02"); at !== -1; at = copy.indexOf("PK\x01\x02", at + 1))
    change(copy.subarray(at));
  return copy;
}

export const encrypted = (archive: Buffer) => withHeaders(archive, (header) => header.writeUInt16LE(1, 8));
export const SEVEN_ZIP = Buffer.from("7z\xbc\xaf\x27\x1c\0\x04rest", "latin1");
