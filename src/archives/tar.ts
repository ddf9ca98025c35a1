// Lists a tar in the v7, ustar, pax and GNU formats: https://www.gnu.org/software/tar/manual/html_node/Standard.html
// nanotar is not used, since it shortens long names and takes a damaged header for the end.
import { type Entry, REASONS, slice, storedEntry, Unreadable } from "./entry.ts";

const BLOCK = 512;
const EMPTY_BLOCK = Buffer.alloc(BLOCK);
const CHECKSUM = { start: 148, end: 156 };
const SPACE = 0x20;

export function* tarEntries(tar: Buffer): Generator<Entry> {
  let longName: string | undefined;
  for (let at = 0; at < tar.length; at += BLOCK) {
    const header = slice(tar, at, BLOCK);
    // Empty blocks end a tar, but another may have been appended to it.
    if (header.equals(EMPTY_BLOCK)) continue;
    if (!hasChecksum(header)) throw new Unreadable(REASONS.damaged);
    const content = slice(tar, at + BLOCK, Number.parseInt(text(header, 124, 136), 8));
    at += Math.ceil(content.length / BLOCK) * BLOCK;

    const type = text(header, 156, 157);
    if (type === "L") longName = text(content);
    else if (type === "x") longName = /^\d+ path=(.*)$/m.exec(text(content))?.[1];
    // `K` is a link's long target, and `g` holds attributes of the whole tar.
    else if (type !== "K" && type !== "g") {
      yield storedEntry(longName ?? shortName(header), content);
      longName = undefined;
    }
  }
}

function shortName(header: Buffer): string {
  // GNU tar keeps times where ustar keeps the start of the name.
  const prefix = text(header, 257, 263) === "ustar" ? text(header, 345, 500) : "";
  return (prefix && `${prefix}/`) + text(header, 0, 100);
}

/** The sum of the header's bytes, with spaces in place of the checksum itself. */
function hasChecksum(header: Buffer): boolean {
  const { start, end } = CHECKSUM;
  let sum = 0;
  for (let at = 0; at < BLOCK; at++) sum += at >= start && at < end ? SPACE : (header[at] ?? 0);
  return sum === Number.parseInt(text(header, start, end), 8);
}

/** A field ends at its first NUL. */
function text(bytes: Buffer, start = 0, end = bytes.length): string {
  const nul = bytes.subarray(start, end).indexOf(0);
  return bytes.toString("utf8", start, nul === -1 ? end : start + nul);
}
