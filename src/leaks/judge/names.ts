// What a name says about the value that it is given.
import { once, wordSet } from "../once.ts";
import { translated } from "./languages.ts";

/**
 * - `password`: holds what a person may have chosen
 * - `secret`: holds a signing secret or an API key, which people also make up
 * - `maybePassword`: has the word for a password in it, but not at its end
 * - `token`: holds a generated credential
 * - `key`: may hold one, or may hold any other kind of key
 */
export type SecretKind = "password" | "secret" | "maybePassword" | "token" | "key";
/** An `attribute` holds a fact about something, such as its id, path or hash, or what is public. */
export type NameKind = SecretKind | "attribute" | "other";

export function isSecretKind(kind: NameKind): kind is SecretKind {
  return kind !== "attribute" && kind !== "other";
}

/** By the last word of a name, without its number. The first that fits counts. */
const lastWords = once((): readonly (readonly [SecretKind, RegExp])[] => [
  [
    "password",
    /(?:pass(?:word|wd|phrase|code)|pwd|psw|pswd|^pw|^(?:db|user|admin|root|smtp|ftp|ssh|mail|sql|mysql|pg|require|store|key|bind|wifi|src(?:store|key)|dest(?:store|key))?pass|^(?:db|root|bind)pw|^masterauth)s?$/,
  ],
  [
    "secret",
    /(?:secrets?|credentials?|creds|^psk|(?:api|app|access|secret|priv|private|auth|account|master|license|sign|enc)keys?)$/,
  ],
  ["maybePassword", /^(?:auth|clave|chave|pass?in|passout)$/],
  ["token", /(?:token|authorization|bearer|^pat|^jwt|^pepper|sess(?:ion)?(?:id|data)|aspxauth)$/],
  ["key", /^(?:keys?|tokens|cookies?|session)$/],
]);
/** Every name that fits one of those holds one of these, which is quicker to ask. */
const SECRET_WORD =
  /pas|pw|ps[wk]|secret|token|key|cred|auth|bearer|pat(?!h|t)|jwt|sess|pepper|api$|cookie|sid|salt|[lh]ave/i;

/** Before "key", these make it a credential. */
const secretKeys = wordSet(`
  api app application access secret private priv auth account master license licence signing sign encryption enc
  decryption crypto cipher aes hmac jwt client consumer subscription admin service server shared preshared write
  deploy developer integration webhook ingest merchant session security sdk
`);
/** Before "key" or "token", these make it something else. */
const otherKeys = wordSet(`
  public pub publishable site website widget browser frontend anon trusted gpg pgp recv host cache foreign sort partition idempotency idempotence row
  object index unique lookup translation message i18n issue item entry field prop state lock metric commit version
  websocket page paging next prev previous continuation pagination sync cursor scroll resume delta skip csrf xsrf cancel
  cancellation verification design change lexer start end address contract base quote expected creation request
  correlation concurrency dedup dedupe deduplication s3 blob file asset image upload artifact content document node
  record project group kms range shard hash routing trace tracking device authenticity after before last
  job task operation lease fencing wait template component storage sheet spreadsheet apt repo mon don tur hot whis hoc joc
`);
/** Before "pass" or "password", these make it a step, a switch or a screen. */
const otherPasses = wordSet(`
  render compiler first second last next single multi low high band by should must all show hide toggle forgot has is
`);
/** Before "salt", these make it an application's secret, not that of one hash. */
const secretSalts = wordSet("auth in nonce security secret token");
/** At the end of a name, these make it a fact about the secret. */
const attributes = wordSet(`
  id ids accessor uuid guid arn name names file filename path dir url uri endpoint host domain type kind format length len size
  hash hashed digest checksum sha sha1 sha256 sha512 md5 fingerprint thumbprint etag integrity commit rev revision ref
  version label text title message msg error hint prompt description help placeholder field param parameter header
  prefix suffix pattern regex regexp chars charset characters symbols specials letters alphabet policy algorithm alg
  method mode provider class alias env var address username expiry expires ttl timeout count index cert
  certificate signature nonce iv salt sid enc cipher gpg pgp kms public pub template selector locator xpath input icon oid tag
  encoder encoding encryption hasher hashing scheme rule rules mask example command cmd mint complexity strength
  requirements history validity
`);
/** At the end of a name, these say whose password it is, as in PASSWORD_EMAIL. After another word, they are that fact. */
const owners = wordSet("user email");
/** Anywhere in a name, these say that the value has been made safe to keep. */
const PROTECTED = /^(?:encrypted|crypted|ciphertext|sealed|wrapped|hashed|sha\d*sums|checksums?)$/;
/** At the end of a name, these change nothing. */
const qualifiers = wordSet(`
  value val str string bytes hex b64 base64 raw plain plaintext default old new current prod production live dev
  development stage staging test qa base v list
`);
const FILE_NAME =
  /\.(?:md|html?|[cm]?[jt]sx?|s?css|json|png|svg|jpe?g|gif|webp|woff2?|py|php|rb|go|rs|java|kt|cs|cpp|sh|vue|txt|xml|ya?ml|bin|dll|so|jar)$/;

/** The lower-case words of a name in any convention, without Java's -D. */
export function wordsOf(name: string): string[] {
  return (name.replace(/^-D/, "").match(/[A-Z]{2,}(?![a-z])\d*|[A-Za-z][a-z]*\d*/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

/** `name` holds UTF-8 as Latin-1, as all text here does. */
export function kindOfName(name: string): NameKind {
  // The name that readers give to a value known by its position, and the commonest by far.
  if (name === "password") return name;
  const english = translated(name);
  const mayBeSecret = SECRET_WORD.test(english);
  const words = mayBeSecret ? wordsOf(english).flatMap(unglued) : wordsOf(name);
  while (words.length > 1 && isQualifier(words.at(-1) ?? "")) words.pop();
  const last = words.length - 1;
  if (attributes().has(words[last] ?? "")) return isSecretAllTheSame(words) ? "key" : "attribute";
  if (owners().has(words[last] ?? "") && kindByEarlierWords(name, words) === "other") return "attribute";
  if (!mayBeSecret) return "other";
  if (FILE_NAME.test(name) || isPublic(words) || words.some((word) => PROTECTED.test(word))) return "attribute";
  const kind = kindAt(words, last);
  return kind === "other" ? kindByEarlierWords(name, words) : kind;
}

/** In names such as API_KEY_MAPS, the word that matters is not the last. */
function kindByEarlierWords(name: string, words: readonly string[]): NameKind {
  const earlier = words.map((_, at) => kindAt(words, at));
  if (earlier.includes("password") || earlier.includes("secret")) return "maybePassword";
  return earlier.includes("token") || /^KEY_|^[Cc][lh]ave|^C[LH]AVE/.test(name) ? "key" : "other";
}

/** Parts mailchimpkey and pagetoken. */
function unglued(word: string): string[] {
  const at = word.search(/(?<=..)(?:key|token)s?$/);
  return at === -1 ? [word] : [word.slice(0, at), word.slice(at)];
}

function kindAt(words: readonly string[], at: number): NameKind {
  const word = (words[at] ?? "").replace(/\d+$/, "");
  const previous = words[at - 1] ?? "";
  if (word.startsWith("pass") && otherPasses().has(previous)) return "attribute";
  if (/^(?:key|token)s?$/.test(word) && otherKeys().has(previous)) return "attribute";
  if (/^keys?$/.test(word) && secretKeys().has(previous)) return "secret";
  if (word === "api" && at > 0) return "key";
  return lastWords().find(([, ending]) => ending.test(word))?.[0] ?? "other";
}

function isQualifier(word: string): boolean {
  return qualifiers().has(word) || qualifiers().has(word.replace(/\d+$/, ""));
}

/** In Vault the secret id is the secret itself, and in Express the cookie connect.sid is the session. */
function isSecretAllTheSame(words: readonly string[]): boolean {
  const [previous = "", last] = words.slice(-2);
  return /^(?:secret id|connect sid)$/.test(`${previous} ${last}`) || (last === "salt" && secretSalts().has(previous));
}

/** Bundlers hand variables with these words to every browser. */
function isPublic(words: readonly string[]): boolean {
  return (
    words.some((word) => /^(?:public|publishable|example|sample|dummy|fake|mock)$/.test(word)) &&
    !words.includes("secret")
  );
}
