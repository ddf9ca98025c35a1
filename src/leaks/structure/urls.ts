// Passwords and keys in URLs of any scheme.
import { matchAt, matchesAt, type Passage } from "../passage.ts";
import { unescaped } from "../values/decode.ts";
import { type Field, fieldAt, NO_FIELDS } from "./field.ts";

export const URL_PASSWORD = "Password in a URL";
export const URL_KEY = "Key in a URL";

const HAS_USER = /:\/\/(?:[^\s/@]{1,400}|[\w.-]{1,80}:[A-Za-z\d]*[A-Za-z][^\s"'@]{1,80})@/y;
/** People leave `@` and `#` unescaped in passwords, so the host is what follows the last `@`. */
const CREDENTIALS = /:\/\/([^\s:/"'`<>]{0,128}):([^\s/"'`\\]{3,256})@([\w.$#{}[\]%<>-]{1,128}|(?=\/))/y;
/** A `/` too, where what precedes it is no port. */
const WITH_SLASH = /:\/\/([\w.-]{1,80}):([^\s"'@]{8,80})@([\w.-]{1,128})/y;
/** A token in place of the user, as git hosts take it. */
const LONE_TOKEN =
  /:\/\/()([A-Za-z\d_-]{20,256})(?::(?:x-oauth-basic|[xX]|api_token)?)?@((?![\w.-]*sentry)[\w.-]{1,128})(?![\w.:-]*\/\d+\b)/y;
/** Loopback, names that are reserved for examples, and a bare name such as a container's. */
const UNREAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0)$|(?:^|[.-])(?:example|localhost|invalid|(?:my|your|some)?(?:host|domain|server)(?:name)?\.\w+$|foo|bar|test$)/i;

/** `at` is where "://" stands. */
export function readUrlPassword({ text }: Passage, at: number): readonly Field[] {
  if (!matchesAt(HAS_USER, text, at)) return NO_FIELDS;
  const [, user = "", password, host = ""] =
    matchAt(LONE_TOKEN, text, at) ?? matchAt(CREDENTIALS, text, at) ?? matchAt(WITH_SLASH, text, at) ?? [];
  if (password === undefined) return NO_FIELDS;
  const field = passwordFor(host, text.indexOf(password, at + "://".length + user.length), password);
  const isDoubtful = password === user || password.includes("/");
  return [{ ...field, value: decoded(password), ...(isDoubtful && { tie: "local", hasRealHost: false }) }];
}

/** With no scheme: name:password@host:port, and name:password@tcp(host) as Go's MySQL driver takes it. */
const BARE_LOGIN =
  /(?<=\w:([^\s:"'`]{3,128}))@(?:\w{0,4}\(|(?<=["'= ]\w{1,40}:\w{8,128}@)(?=[\w.-]{1,128}:\d))([\w.-]{0,128})/y;

/** `at` is where the "@" stands. */
export function readBareLogin({ text }: Passage, at: number): readonly Field[] {
  const [, password, host = ""] = matchAt(BARE_LOGIN, text, at) ?? [];
  return password === undefined ? NO_FIELDS : [passwordFor(host, at - password.length, password)];
}

/** Beside a real host there is no doubt that a word is meant as a password. */
function passwordFor(host: string, start: number, password: string): Field {
  const hasRealHost = !UNREAL_HOST.test(host);
  const tie = hasRealHost ? "login" : /[A-Z]/.test(password) ? "firm" : "local";
  return { ...fieldAt(start, password, "password", tie, URL_PASSWORD), hasRealHost };
}

/** Signs are encoded because they belong to the password, so they must not make it pass for code or prose. */
function decoded(password: string): string {
  const plain = unescaped(password);
  const isTemplate = /^[$%{<[].*[}>\]%]$|^\$[A-Za-z_]+\d?$/.test(plain);
  return isTemplate
    ? plain
    : password.replace(/%[\dA-Fa-f]{2}/g, (code) => unescaped(code).replace(/^[^\w@]$|^%.*/, "!"));
}

/** A long segment of a path that is no commit id. The groups are the host, what leads up to the segment, and the segment. */
const PATH_KEY =
  /(?<=https?|wss?):\/\/([\w.-]{4,128})(?::\d+)?((?:\/[\w.-]{1,19}){0,4}\/)(?![\dA-Fa-f]{40}\b)([\w-]{20,128})(?![\w.%=+~@-])/y;
const CALLS_API = /(?:\b|-)(?:api|rpc|ping|hooks?|webhooks?|keys?|tokens?|v\d)\b|api[./]/;
/** What follows the name of a collection is the id of one of its members. */
const NAMES_MEMBER =
  /\/(?!(?:key|token|hook|webhook)s\/)(?:[\w-]*s|commit|blob|tree|raw|d|id|user|file|project|badge|status|tx|address|image|\w*[_-]id)\//i;

/** Some APIs take their key as a part of the path. `at` is where "://" stands. */
export function readUrlKey({ text }: Passage, at: number): readonly Field[] {
  if (!matchesAt(PATH_KEY, text, at)) return NO_FIELDS;
  const [whole = "", host = "", path = "", key = ""] = matchAt(PATH_KEY, text, at) ?? [];
  const isKey =
    /[A-Za-z\d]{12}/.test(key) && CALLS_API.test(host + path) && !NAMES_MEMBER.test(path) && !UNREAL_HOST.test(host);
  return isKey ? [fieldAt(at + whole.length - key.length, key, "key", "loose", URL_KEY)] : NO_FIELDS;
}
