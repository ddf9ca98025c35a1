// A user and a password in base64: after "Basic", or in the `auth` field of Docker's and npm's settings.
import { before, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import type { Assignment } from "./assignments.ts";
import { type Field, loginAt } from "./field.ts";

export const BASIC_CREDENTIALS = "HTTP Basic credentials";

export function readBasicCredentials({ text }: Passage, { name, value, start, end }: Assignment): Field | undefined {
  if (!name.endsWith("auth") && !/basic ?["']?(?: ?[+,.] ?["'])?$/i.test(before(text, start, 12))) return undefined;
  const login = base64Text(value)?.trim() ?? "";
  if (!/^[^:]*:.*$/.test(login)) return undefined;
  const tie = /^(.*):\1$/.test(login) ? "local" : "login";
  return { ...loginAt(0, login, tie, BASIC_CREDENTIALS), start, end };
}
