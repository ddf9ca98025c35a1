/** As in git, a NUL among this many first bytes makes a file binary. */
export const BINARY_PROBE_BYTES = 8000;

const ENCODING_BY_MARK: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

/** A source file's text without its byte order mark, or undefined for a binary file. */
export function decodeSource(bytes: Buffer): string | undefined {
  const decoder = new TextDecoder(ENCODING_BY_MARK[bytes.toString("hex", 0, 2)]);
  return decoder.decode(bytes.subarray(0, BINARY_PROBE_BYTES)).includes("\0") ? undefined : decoder.decode(bytes);
}
