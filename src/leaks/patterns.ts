import { KEY_STORE } from "./finders/files.ts";
import { JWT, SUPABASE_SERVICE_KEY } from "./finders/jwt.ts";
import { KEY_PATTERNS } from "./finders/key-rating.ts";
import { MNEMONIC } from "./finders/mnemonic.ts";
import { formats } from "./formats/all.ts";
import { GENERIC_PATTERNS } from "./judge/judge.ts";
import { KUBERNETES_VALUE } from "./structure/kubernetes.ts";
import { LAYOUT_PATTERNS } from "./structure/layouts.ts";
import { phrases } from "./structure/phrases.ts";
import { TABLE_COLUMN } from "./structure/tables.ts";
import { URL_KEY } from "./structure/urls.ts";

/** The names of the built-in patterns that can block, in alphabetical order. */
export function listPatterns(): string[] {
  const names = [
    ...formats().flatMap(({ name, role, partner }) => [...(role ? [] : [name]), ...(partner ? [partner.name] : [])]),
    ...phrases().map(({ pattern }) => pattern),
    ...[GENERIC_PATTERNS, KEY_PATTERNS, LAYOUT_PATTERNS].flatMap((patterns) => Object.values(patterns)),
    ...[JWT, SUPABASE_SERVICE_KEY, KEY_STORE, KUBERNETES_VALUE, MNEMONIC, TABLE_COLUMN, URL_KEY],
  ];
  return [...new Set(names)].sort((a, b) => a.localeCompare(b, "en"));
}
