// Passwords in URLs of any scheme.
import type { Hit, Verdict } from "../hit.ts";
import { matchAt, matchesAt, type Passage, type Span } from "../passage.ts";
import { unescaped } from "../values/decode.ts";
import { strengthOf } from "../values/strength.ts";
import { verdictByPlace } from "../values/verdict.ts";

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

export function matchUrlPassword(passage: Passage, at: number): Hit | undefined {
  const { text } = passage;
  if (!matchesAt(HAS_USER, text, at)) return undefined;
  const [, user = "", password, host = ""] = matchAt(LONE_TOKEN, text, at) ?? matchAt(CREDENTIALS, text, at) ?? [];
  if (password === undefined) return undefined;
  const start = text.indexOf(password, at + "://".length + user.length);
  const span = { start, end: start + password.length };
  const verdict = password === user ? "info" : verdictOn(passage, span, unescaped(password), host);
  return verdict && { ...span, pattern: URL_PASSWORD, verdict, basis: "context" };
}

/** Go's MySQL driver takes name:password@tcp(host), with no scheme. `at` is where "@tcp(" stands. */
export function matchGoDataSource(passage: Passage, at: number): Hit | undefined {
  const [, password, host = ""] = matchAt(/(?<=\w:([^\s:"'`]{3,128}))@tcp\(([\w.-]{0,128})/y, passage.text, at) ?? [];
  if (password === undefined) return undefined;
  const span = { start: at - password.length, end: at };
  const verdict = verdictOn(passage, span, password, host);
  return verdict && { ...span, pattern: URL_PASSWORD, verdict, basis: "context" };
}

function verdictOn(passage: Passage, span: Span, password: string, host: string): Verdict | undefined {
  const strength = strengthOf(password, passage.place);
  const verdict = verdictByPlace(passage, span, strength);
  if (UNREAL_HOST.test(host)) return verdict === "low" && !/[A-Z]/.test(password) ? "info" : verdict;
  // Beside a real host there is no doubt that a word is meant as a password.
  if (strength === "word" && !/pass|pwd|secret|token|(?:\b|api|_)key/i.test(password) && /[a-z\d]/.test(password)) {
    return verdictByPlace(passage, span, "chosen");
  }
  return verdict === "medium" ? "high" : verdict;
}
