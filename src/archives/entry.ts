// What the readers of all formats share.

const MIB = 1024 * 1024;

/** For one file in git, with all that is nested in it. docs/leaks.md states them. */
export const LIMITS = { depth: 3, members: 100_000, memberBytes: 128 * MIB, totalBytes: 512 * MIB } as const;

/** Why something is not scanned, as users read it. */
export const REASONS = {
  damaged: "damaged archive",
  encrypted: "encrypted",
  unsupported: (format: string) => `${format} format, which cannot be opened`,
  tooDeep: `archives nested more than ${LIMITS.depth} deep`,
  tooMany: `archive of more than ${LIMITS.members / 1000},000 members`,
  memberTooLarge: `expands to more than ${LIMITS.memberBytes / MIB} MiB`,
  tooLarge: `archive that expands to more than ${LIMITS.totalBytes / MIB} MiB`,
} as const;

/** An archive, or one entry of it, cannot be read. The message is one of `REASONS`. */
export class Unreadable extends Error {}

/** A file in an archive, not yet expanded. */
export interface Entry {
  readonly name: string;
  /** How many bytes `read` works through at most. */
  readonly size: number;
  /** Throws `Unreadable`, or whatever zlib and `Buffer` throw at bytes that make no sense. */
  read(): Buffer;
}

export function storedEntry(name: string, content: Buffer): Entry {
  return { name, size: content.length, read: () => content };
}

/** Like `subarray`, but a range that the archive does not hold shows that it was cut off. */
export function slice(archive: Buffer, start: number, length: number): Buffer {
  if (!(start >= 0 && length >= 0 && start + length <= archive.length)) throw new Unreadable(REASONS.damaged);
  return archive.subarray(start, start + length);
}
