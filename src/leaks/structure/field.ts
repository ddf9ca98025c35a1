import type { Passage, Span } from "../passage.ts";

/**
 * How surely the syntax gives the value to the name, from the least sure up:
 * - `loose`: only a space or a comma joins them
 * - `likely`: the value is in the name's block, or among the arguments of what takes a password
 * - `local`: an assignment for a machine that is not real, such as localhost
 * - `firm`: an assignment
 * - `login`: beside a user's name, where nothing but a password can stand
 * - `stored`: in a file or a column that exists to hold passwords
 */
export type Tie = "loose" | "likely" | "local" | "firm" | "login" | "stored";

/** The one shape that the judge is handed, whatever the syntax was. The span is where the value is written. */
export interface Field extends Span {
  /** A value that is known by its position has the name that it would have had, such as "password". */
  name: string;
  /** Decoded, where the syntax encodes it. */
  value: string;
  tie: Tie;
  /** What a finding is called, unless it is a generic password or secret. */
  pattern?: string;
  /** The value is sent to a host that exists. */
  hasRealHost?: boolean;
}

/** Recovers the fields of one kind of syntax, around the place where its clue stands. */
export type Reader = (passage: Passage, at: number) => readonly Field[];

export const NO_FIELDS: readonly Field[] = [];

export function fieldAt(start: number, value: string, name: string, tie: Tie, pattern?: string): Field {
  return { start, end: start + value.length, name, value, tie, pattern };
}

/** The names of a field that holds the value for its block, its record or its call. */
export const HOLDER =
  /^(?:[\w.-]*[.-]|parameter|string|current|initial|default|secret|env)?_?(?:value|default(?:_\w+)?|string|item|fallback|attribute|keyMaterial)$/i;

/** What APIs ask for as the password, when the key is sent as the user. */
export const NO_PASSWORD = /^(?:x?|api_?token|api_?key|x-oauth-basic|unused|none)$/i;

/** The secret in `user:password`, which begins at `start`: the password, or else a key in place of the user. */
export function loginAt(start: number, login: string, tie: Tie, pattern?: string): Field {
  const colon = login.indexOf(":");
  const password = login.slice(colon + 1);
  return NO_PASSWORD.test(password)
    ? fieldAt(start, login.slice(0, colon), "key", "loose", pattern)
    : fieldAt(start + colon + 1, password, "password", tie, pattern);
}
