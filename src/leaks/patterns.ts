import { GENERIC_PASSWORD, GENERIC_SECRET } from "./assignments/judge.ts";
import { BASIC_CREDENTIALS } from "./finders/basic.ts";
import { FILE_PATTERNS } from "./finders/files.ts";
import { JWT, SUPABASE_SERVICE_KEY } from "./finders/jwt.ts";
import { KEY_PATTERNS } from "./finders/key-rating.ts";
import { KUBERNETES_VALUE } from "./finders/kubernetes.ts";
import { MNEMONIC } from "./finders/mnemonic.ts";
import { PHRASES } from "./finders/phrases.ts";
import { URL_PASSWORD } from "./finders/urls.ts";
import { formats } from "./formats/all.ts";

/** The names of the built-in patterns that can block, in alphabetical order. */
export function listPatterns(): string[] {
  const names = [
    ...formats().flatMap(({ name, role, partner }) => [...(role ? [] : [name]), ...(partner ? [partner.name] : [])]),
    ...PHRASES.map(({ pattern }) => pattern),
    ...Object.values({ ...KEY_PATTERNS, ...FILE_PATTERNS }),
    ...[
      GENERIC_PASSWORD,
      GENERIC_SECRET,
      JWT,
      SUPABASE_SERVICE_KEY,
      BASIC_CREDENTIALS,
      KUBERNETES_VALUE,
      MNEMONIC,
      URL_PASSWORD,
    ],
  ];
  return [...new Set(names)].sort((a, b) => a.localeCompare(b, "en"));
}
