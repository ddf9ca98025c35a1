// What a name says about the value that it is given.
import { wordSet } from "../once.ts";

/**
 * - `password`: holds what a person may have chosen
 * - `secret`: holds a generated credential
 * - `key`: may hold one, or may hold any other kind of key
 * - `attribute`: holds a fact about something, such as its id, path or hash, or what is public
 * - `other`: says nothing
 */
export type NameKind = "password" | "secret" | "key" | "attribute" | "other";

/** Every name of a secret holds one of these. */
export const SECRET_WORD = /pass|pw|ps[wk]|secret|token|key|cred|auth|bearer|pat(?!h|t)|jwt|sess|pepper|api$/i;

const PASSWORD =
  /(?:pass(?:word|wd|wort|phrase|code)|pwd|psw|pswd|^pw|^(?:db|user|admin|root|smtp|ftp|ssh|mail|sql|mysql|pg|require|store|key|bind)?pass|^(?:db|root|bind)pw)s?$/;
const SECRET =
  /(?:secrets?|token|credentials?|creds|^auth|authorization|bearer|^psk|^pat|^jwt|^pepper|sess(?:ion)?id|(?:api|app|access|secret|priv|private|auth|account|master|license|sign|enc)keys?)$/;

/** Before "key", these make it a credential. */
const secretKeys = wordSet(`
  api app application access secret private priv auth account master license licence signing sign encryption enc
  decryption crypto cipher aes hmac jwt client consumer subscription admin service server shared preshared write
  deploy developer integration webhook ingest merchant session security sdk
`);
/** Before "key" or "token", these make it something else. */
const otherKeys = wordSet(`
  public pub publishable site anon trusted gpg pgp recv host cache foreign sort partition idempotency row object index
  unique lookup translation message i18n issue item entry field prop state lock metric commit version websocket page
  next prev continuation pagination sync cursor csrf xsrf cancel verification design change lexer start end address
  contract base quote expected
`);
const otherPasses = wordSet("render compiler first second last next single multi low high band by should must all");
/** At the end of a name, these make it a fact about the secret. */
const attributes = wordSet(`
  id ids uuid guid arn name names file filename path dir url uri endpoint host domain type kind format length len size
  hash hashed digest checksum sha sha1 sha256 sha512 md5 fingerprint thumbprint etag integrity commit rev revision ref
  version label text title message msg error hint prompt description help placeholder field param parameter header
  prefix suffix pattern regex regexp chars charset alphabet policy algorithm alg method mode provider class alias env
  var address user username email expiry expires ttl timeout count index cert certificate signature nonce iv salt sid
  encrypted ciphertext public pub template selector icon oid tag
`);
/** At the end of a name, these change nothing. */
const qualifiers = wordSet(`
  value val str string bytes hex b64 base64 raw plain plaintext default old new current prod production live dev
  development stage staging test qa base v
`);

/** The lower-case words of a name in any convention, without Java's -D. */
export function wordsOf(name: string): string[] {
  return (name.replace(/^-D/, "").match(/[A-Z]{2,}(?![a-z])\d*|[A-Za-z][a-z]*\d*/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

export function kindOfName(name: string): NameKind {
  const words = wordsOf(name);
  while (words.length > 1 && isQualifier(words.at(-1) ?? "")) words.pop();
  const last = words.length - 1;
  if (attributes().has(words[last] ?? "")) return isVaultSecretId(words) ? "key" : "attribute";
  const kind = kindAt(words, last);
  if (kind !== "other") return isPublic(words) ? "attribute" : kind;
  // In names such as API_KEY_MAPS, the word that matters is not the last.
  const earlier = words.map((_, at) => kindAt(words, at));
  return !isPublic(words) && (earlier.includes("password") || earlier.includes("secret")) ? "key" : "other";
}

function kindAt(words: readonly string[], at: number): NameKind {
  const word = (words[at] ?? "").replace(/\d+$/, "");
  const previous = words[at - 1] ?? "";
  if (previous === "hashed" || previous === "encrypted") return "attribute";
  if (word === "pass" && otherPasses().has(previous)) return "other";
  if (PASSWORD.test(word)) return "password";
  if (/^(?:key|token)s?$/.test(word) && otherKeys().has(previous)) return "attribute";
  if (SECRET.test(word)) return "secret";
  if (word === "api" && at > 0) return "key";
  if (word === "key" || word === "keys") return secretKeys().has(previous) ? "secret" : "key";
  return "other";
}

function isQualifier(word: string): boolean {
  return qualifiers().has(word) || qualifiers().has(word.replace(/\d+$/, ""));
}

/** In Vault, the secret id is the secret itself. */
function isVaultSecretId(words: readonly string[]): boolean {
  return words.slice(-2).join(" ") === "secret id";
}

/** Bundlers hand variables with these words to every browser. */
function isPublic(words: readonly string[]): boolean {
  return (
    words.some((word) => /^(?:public|publishable|example|sample|dummy|fake|mock)$/.test(word)) &&
    !words.includes("secret")
  );
}
