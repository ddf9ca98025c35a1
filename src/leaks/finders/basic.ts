// A user and a password in base64: after "Basic", or in the `auth` field of Docker's and npm's settings.
import type { Assignment } from "../assignments/syntax.ts";
import type { Hit } from "../hit.ts";
import { before, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { strengthOf } from "../values/strength.ts";
import { verdictByPlace } from "../values/verdict.ts";

export const BASIC_CREDENTIALS = "HTTP Basic credentials";

export function matchBasicCredentials(passage: Passage, { name, value, start, end }: Assignment): Hit | undefined {
  if (!name.endsWith("auth") && before(passage.text, start, 6).toLowerCase() !== "basic ") return undefined;
  const [, user, password] = /^([^:]*):(.*)$/.exec(base64Text(value)?.trim() ?? "") ?? [];
  if (user === undefined) return undefined;
  // An API key is sent as the user, with no password.
  const strength = password === user ? "sample" : strengthOf(password || user, passage.place);
  const verdict = verdictByPlace(passage, { start, end }, strength === "word" ? "chosen" : strength) ?? "info";
  return { start, end, pattern: BASIC_CREDENTIALS, verdict, basis: "shape" };
}
