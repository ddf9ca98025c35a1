// The kinds of failure that callers tell apart. It is a file of its own so that they need not load the HTTP client.
import { UserError } from "../support/errors.ts";

export type ApiFailureKind =
  | "key"
  | "forbidden"
  | "credit"
  | "model"
  | "too-long"
  | "no-tools"
  | "rate-limit"
  | "busy"
  | "dropped"
  | "unreachable"
  | "not-an-api"
  | "rejected";

/** The last two are a coding client's. `failed` is one whose cause is not known. */
export type FailureKind = ApiFailureKind | "too-old" | "failed";

/** Keeps no `cause`: an SDK's error holds the request, and the key with it. */
export class ProviderError extends UserError {
  constructor(
    readonly kind: FailureKind,
    message: string,
    hint: string,
  ) {
    super(message, { hint });
  }
}

export function hasFailed(error: unknown, ...kinds: readonly FailureKind[]): boolean {
  return error instanceof ProviderError && kinds.includes(error.kind);
}
