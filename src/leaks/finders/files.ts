// Files that are a secret as a whole, or whose layout says which values are.

import { kindOfName } from "../assignments/names.ts";
import type { Hit } from "../hit.ts";
import { occurrences, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { strengthOf } from "../values/strength.ts";
import { verdictByPlace } from "../values/verdict.ts";

export const FILE_PATTERNS = {
  keyStore: "PKCS 12 or Java key store",
  keyFile: "Secret in a key file",
  kubernetes: "Kubernetes Secret value",
} as const;

/** In hex: a Java store, unless its first entry is a trusted certificate. */
const JAVA_KEY_STORE = /^(?:feedfeed|cececece).{22}(?!02)/;
/** The object id of an encrypted key in a PKCS 12 store. */
const SHROUDED_KEY = "2a864886f70d010c0a0102";

const KEY_FILES = [
  { path: /(?:^|\/)\.?pgpass(?:\.conf)?$/, value: /(?<=^[^#:\n]{1,200}(?::[^:\n]{1,99}){3}:)\S+/gm },
  { path: /(?:\.key|(?:secret|token|password|passwd|api[_-]?key)s?(?:\.txt)?)$/i, value: /^\S{8,256}(?=\s*$)/g },
];

/** `passage` must begin where its file does. */
export function findInWholeFile(passage: Passage): Hit[] {
  const { bytes, text, place } = passage;
  if (isKeyStore(bytes)) {
    // Android's debug store has a published password, and signs nothing that matters.
    const verdict = place.purpose === "live" && !place.path.endsWith("debug.keystore") ? "high" : "info";
    return [{ start: 0, end: text.length, pattern: FILE_PATTERNS.keyStore, verdict, basis: "shape" }];
  }
  const layout = text.length < 4096 ? KEY_FILES.find(({ path }) => path.test(place.path)) : undefined;
  if (layout === undefined) return [];
  return [...text.matchAll(layout.value)].flatMap(({ index, 0: value }) =>
    judged(passage, index, value, value, FILE_PATTERNS.keyFile),
  );
}

function isKeyStore(bytes: Buffer): boolean {
  // Both kinds begin with bytes that text does not.
  if ((bytes[1] ?? 0) < 0x80) return false;
  return bytes[0] === 0x30 ? bytes.includes(SHROUDED_KEY, 0, "hex") : JAVA_KEY_STORE.test(bytes.toString("hex", 0, 16));
}

const LONGEST_MANIFEST = 8192;
const DATA_BLOCK = /^( {0,8})(data|stringData):[ \r]*\n(?:\1 .*\r?\n?|\r?\n)+/gm;
const ENTRY = /^ +([\w.-]+): +["']?([^\s"']{6,})["']?[ \r]*$/dgm;
/** What else people keep beside the password. */
const SETTING = /host|port|user|name|database|db$|region|bucket|url|type|env|crt|ca$/i;

export function findKubernetesSecrets(passage: Passage, hits: Hit[]): void {
  const { text } = passage;
  let end = 0;
  for (const at of occurrences(passage, "kind: Secret", LONGEST_MANIFEST)) {
    if (at < end || !/\s/.test(text[at + 12] ?? "")) continue;
    const from = Math.max(end, at - LONGEST_MANIFEST);
    const start = from + text.slice(from, at).lastIndexOf("\n---") + 1;
    const [manifest = ""] = text.slice(start, at + LONGEST_MANIFEST).split("\n---", 1);
    end = Math.max(start + manifest.length, at + 1);
    // Another kind of object that only refers to a Secret.
    if (/^kind: (?!Secret\s|List)/m.test(manifest)) continue;
    for (const block of manifest.matchAll(DATA_BLOCK)) hits.push(...judgeEntries(passage, start + block.index, block));
  }
}

function judgeEntries(passage: Passage, offset: number, { 0: block, 2: field }: RegExpExecArray): Hit[] {
  return [...block.matchAll(ENTRY)].flatMap(({ 1: name = "", 2: written = "", indices }) => {
    const kind = kindOfName(name);
    if (kind === "attribute" || (kind === "other" && SETTING.test(name))) return [];
    const value = field === "data" ? (base64Text(written)?.trim() ?? written) : written;
    return judged(passage, offset + (indices?.[2]?.[0] ?? 0), written, value, FILE_PATTERNS.kubernetes);
  });
}

function judged(passage: Passage, start: number, written: string, value: string, pattern: string): Hit[] {
  const span = { start, end: start + written.length };
  const verdict = verdictByPlace(passage, span, strengthOf(value, passage.place));
  return verdict ? [{ ...span, pattern, verdict, basis: "context" }] : [];
}
