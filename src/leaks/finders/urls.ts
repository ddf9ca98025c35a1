// Passwords in URLs of any scheme.
import type { Candidate, Rating } from "../candidate.ts";
import { matchAt, matchesAt, type Passage, type Span } from "../passage.ts";
import { unescaped } from "../values/decode.ts";
import { ratingByPlace } from "../values/rating.ts";
import { strengthOf } from "../values/strength.ts";

export const URL_PASSWORD = "Password in a URL";

const HAS_USER = /:\/\/[^\s/@]{1,400}@/y;
/** People leave `@` and `#` unescaped in passwords, so the host is what follows the last `@`. */
const CREDENTIALS = /:\/\/([^\s:/"'`<>]{0,128}):([^\s/"'`\\]{3,256})@([\w.${}[\]%<>-]{1,128})/y;
/** A token in place of the user, as git hosts take it. */
const LONE_TOKEN =
  /:\/\/()([A-Za-z\d_-]{20,256})(?::|:x-oauth-basic)?@((?![\w.-]*sentry)[\w.-]{1,128})(?![\w.:-]*\/\d+\b)/y;
/** Loopback, names that are reserved for examples, and a bare name such as a container's. */
const UNREAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0)$|(?:^|[.-])(?:example|localhost|invalid|(?:my|your|some)?(?:host|domain|server)(?:name)?\.\w+$|foo|bar|test$)/i;

export function matchUrlPassword(passage: Passage, at: number): Candidate | undefined {
  const { text } = passage;
  if (!matchesAt(HAS_USER, text, at)) return undefined;
  const [, user = "", password, host = ""] = matchAt(LONE_TOKEN, text, at) ?? matchAt(CREDENTIALS, text, at) ?? [];
  if (password === undefined) return undefined;
  const start = text.indexOf(password, at + "://".length + user.length);
  const span = { start, end: start + password.length };
  const rating = password === user ? "info" : ratingOn(passage, span, unescaped(password), host);
  return rating && { ...span, pattern: URL_PASSWORD, rating, basis: "context" };
}

/** Go's MySQL driver takes name:password@tcp(host), with no scheme. `at` is where "@tcp(" stands. */
export function matchGoDataSource(passage: Passage, at: number): Candidate | undefined {
  const [, password, host = ""] = matchAt(/(?<=\w:([^\s:"'`]{3,128}))@tcp\(([\w.-]{0,128})/y, passage.text, at) ?? [];
  if (password === undefined) return undefined;
  const span = { start: at - password.length, end: at };
  const rating = ratingOn(passage, span, password, host);
  return rating && { ...span, pattern: URL_PASSWORD, rating, basis: "context" };
}

function ratingOn(passage: Passage, span: Span, password: string, host: string): Rating | undefined {
  const strength = strengthOf(password, passage.place);
  const rating = ratingByPlace(passage, span, strength);
  if (UNREAL_HOST.test(host)) return rating === "low" && !/[A-Z]/.test(password) ? "info" : rating;
  // Beside a real host there is no doubt that a word is meant as a password.
  if (strength === "word" && !/pass|pwd|secret|token|(?:\b|api|_)key/i.test(password) && /[a-z\d]/.test(password)) {
    return ratingByPlace(passage, span, "chosen");
  }
  return rating === "medium" ? "high" : rating;
}
