// A user and a password in base64: after "Basic", or in the `auth` field of Docker's and npm's settings.
import type { Assignment } from "../assignments/syntax.ts";
import type { Candidate } from "../candidate.ts";
import { before, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { ratingByPlace } from "../values/rating.ts";
import { strengthOf } from "../values/strength.ts";

export const BASIC_CREDENTIALS = "HTTP Basic credentials";

export function matchBasicCredentials(
  passage: Passage,
  { name, value, start, end }: Assignment,
): Candidate | undefined {
  if (!name.endsWith("auth") && before(passage.text, start, 6).toLowerCase() !== "basic ") return undefined;
  const [, user, password] = /^([^:]*):(.*)$/.exec(base64Text(value)?.trim() ?? "") ?? [];
  if (user === undefined) return undefined;
  // An API key is sent as the user, with no password.
  const strength = password === user ? "sample" : strengthOf(password || user, passage.place);
  const rating = ratingByPlace(passage, { start, end }, strength === "word" ? "chosen" : strength) ?? "info";
  return { start, end, pattern: BASIC_CREDENTIALS, rating, basis: "shape" };
}
