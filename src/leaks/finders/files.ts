// Files whose name or first bytes say that they hold a secret.
import type { Candidate } from "../candidate.ts";
import type { Passage } from "../passage.ts";
import { judgePassword } from "../values/rating.ts";

export const FILE_PATTERNS = {
  keyStore: "PKCS 12 or Java key store",
  keyFile: "Secret in a key file",
} as const;

/** In hex: a Java store, unless its first entry is a trusted certificate. */
const JAVA_KEY_STORE = /^(?:feedfeed|cececece).{22}(?!02)/;
/** The object id of an encrypted key in a PKCS 12 store. */
const SHROUDED_KEY_OID = "2a864886f70d010c0a0102";

const KEY_FILES = [
  { path: /pgpass(?:\.conf)?$/, longest: 4096, value: /(?<=^[^#:\n]{1,200}(?::[^:\n]{1,99}){3}:)\S+/gm },
  {
    path: /(?:\.key|(?:secret|token|password|passwd|api[_-]?key)s?(?:\.txt)?)$/,
    longest: 260,
    value: /^\S{8,}(?=\s*$)/g,
  },
];

/** `passage` must begin where its file does. */
export function findInWholeFile(passage: Passage): Candidate[] {
  const { bytes, text, place } = passage;
  if (isKeyStore(bytes)) {
    // Android's debug store has a published password, and signs nothing that matters.
    const rating = place.purpose === "live" && !place.path.endsWith("debug.keystore") ? "high" : "info";
    return [{ start: 0, end: text.length, pattern: FILE_PATTERNS.keyStore, rating, basis: "shape" }];
  }
  const layout = KEY_FILES.find(({ path, longest }) => text.length <= longest && path.test(place.path.toLowerCase()));
  if (layout === undefined) return [];
  return [...text.matchAll(layout.value)].flatMap(
    ({ index, 0: value }) =>
      judgePassword(passage, { start: index, end: index + value.length }, FILE_PATTERNS.keyFile) ?? [],
  );
}

function isKeyStore(bytes: Buffer): boolean {
  // Both kinds begin with bytes that text does not.
  if ((bytes[1] ?? 0) < 0x80) return false;
  return bytes[0] === 0x30
    ? bytes.includes(SHROUDED_KEY_OID, 0, "hex")
    : JAVA_KEY_STORE.test(bytes.toString("hex", 0, 16));
}
