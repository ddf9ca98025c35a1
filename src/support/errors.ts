import { printable } from "./text.ts";

/** A failure that the user can act on: the message says what happened, the hint what to do next. */
export class UserError extends Error {
  override readonly name = "UserError";
  readonly hint: string | undefined;

  constructor(message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.hint = options.hint;
  }
}

/** Goes by name, since the gate's bundle and the shared one each hold a copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

/** The system's code for a failure, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_HINTS: Readonly<Record<string, string>> = {
  ENOSPC: "Free some disk space and run it again.",
  EDQUOT: "Free some disk space and run it again.",
  EFBIG: "A limit on the size of files stopped the write. Raise it (see `ulimit -f`) and run it again.",
  EMFILE: "Raise the limit on open files (see `ulimit -n`) and run it again.",
  EBUSY: "Close the program that has that file open, and run it again.",
  EIO: "The disk or the network drive failed. Check it, and run it again.",
  ELOOP: "Check the path: its links lead in a circle.",
  ENAMETOOLONG: "Use a shorter path.",
  MODULE_NOT_FOUND: "This copy of commitbrief lacks that part. Install it again, and use the new copy.",
  EACCES: "Check the owner and permissions of that path.",
  EPERM: "Check the owner and permissions of that path.",
  EROFS: "Run it where the file system is writable.",
  ENOENT: "Check the path.",
  ENOTDIR: "Check the path: a part of it is not a directory.",
  EISDIR: "Name a file, not a directory.",
};

/** Any failure as lines for a terminal: cause, then next step, never a stack trace. */
export function describeError(error: unknown): string {
  const hint = isUserError(error)
    ? error.hint
    : (SYSTEM_HINTS[errorCode(error) ?? ""] ??
      "This is a bug in commitbrief. Please report it with the command you ran.");
  return printable([`commitbrief: ${errorMessage(error)}`, ...(hint ? [hint] : [])].join("\n"));
}
