// Judges a value that stands where a secret would, but has no vendor's shape.
import { wordSet } from "../once.ts";
import type { Place } from "../place.ts";
import { base64Text } from "./decode.ts";
import { looksRandom, oddness } from "./randomness.ts";
import { isSample, namesItselfSample } from "./samples.ts";

/**
 * - `none`: no secret at all, but a reference, code, a path, a hash or prose
 * - `sample`: a stand-in, or a password from a textbook
 * - `word`: a word or a name, so as likely a label as a password
 * - `chosen`: what a person makes up as a password
 * - `random`: generated
 */
export type Strength = "none" | "sample" | "word" | "chosen" | "random";

/** Other kinds of value, however random they look. */
const OTHER_VALUES = {
  prose: /\s|^[^ -~]|[^ -~].{0,3}[^ -~].{0,3}[^ -~]|&\w{2,8};|\\u[\dA-Fa-f]{4}/,
  location:
    /^(?:[a-z][\w+.-]*:\/\/|(?:~|\.{0,2})\/[a-z._][a-z\d._-]*(?:\/|$)|[A-Z]:[\\/]|(?:arn|urn|file|env|classpath|vault|secret|ref\+\w+):|projects\/)|\.(?:pem|key|crt|pub|p12|jks|json|ya?ml|txt|[jt]s|py|php|go|html?|xml|png|svg|gpg|enc)$/,
  address: /^[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$/,
  number:
    /^[~^<>=v]*\d+(?:[.:_/-]\d+)+[\w.+-]{0,12}$|^v\d+\.\d+\.\d|^\d+\/[smhd]\b|^(?:0x[\dA-Fa-f]{1,16}|-?\d{1,5}[a-z]{0,3}|#[\dA-Fa-f]{3,8})$/,
  hash: /^(?:\$(?:\d[a-z]?|apr1|argon2\w*|pbkdf2[\w-]*|scrypt|[PHSy])\$|\{[\w-]+\}|(?:sha\d+|md5|h1|pbkdf2\w*|bcrypt\w*|scrypt|argon2|SCRAM-SHA-\d+)[-:$=])/,
  ciphertext: /^(?:ENC[[(]|\$ANSIBLE_VAULT|encrypted:|U2FsdGVkX1|AQICAH|Ag[A-D][\w+/]{300})/,
  bytes: /(?:\\x[\dA-Fa-f]{2}|\\\d{3}).*\\/,
  constant: /^(?:true|false|null|none|nil|undefined|string|required|optional)$/i,
  publicKey: /^(?:AAAA[BCE][23][NV]|MI[IG]|MFkw|LS0tLS1|-----)/,
  substitution: /\$\{|\{\{/,
};

/** A generated password with signs in it resembles one of these by chance, so they rule out only what is less random. */
const CODE = {
  template: /\$\{|\$\([\w ]|\{\{|[#%]\{\w|\{[\w.[\]'":!-]*\}|<[\w/.:|-]+>|<[%?]|%\(\w+\)|\(\([\w./-]+\)\)|\$\$\w+\$\$/,
  variable:
    /^(?:\$[A-Za-z_][\w:>-]*(?:[.[].*)?|\$\d|[@:#!*&?][A-Za-z_][A-Za-z_.-]*\d?|([%@#]|__)[\w.:()-]+\1|\[[\w.-]+\])$|[/:_=-]\$[A-Z_]{3}/,
  format: /^(?:%[-+#\d.]*[a-z]\W*)+$|%[sdvq](?![A-Za-z\d])/,
  code: /^[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)*(?:\([\w$.,'"-]*\)?|\[[\w$.'"-]*\]?)[;,)]*$|^[,;)+.\]}].*[(+,.[{=:]$|^[,;)\]}]|=>|\)[.;,]|\(['"]|['"]\)/,
  member: /^[A-Za-z_$][\w$]*(?:(?:\??\.|->|::|:)[A-Za-z_$][\w$]*)+$/,
  expression: /\[\^|\[[aA0]-[zZf9]|\\[dswb][+*{]|\.[*+][?$)]|\(\?[:=!i]|^\^.*\$$/,
};

/** Words that people build a password from when it guards nothing. */
const stockWords = wordSet(`
  password passwd pass pwd pw passphrase secret token key api admin root user username guest test testing tester demo
  default dev local db my the a new old some any wrong bad invalid foo bar baz abc abcd abcdef xyz qwerty opensesame asdf letmein
  welcome hunter tiger hello world postgres mysql mongo redis minio minioadmin
`);

/** Parts of labels and options, and the word for a password in other languages. */
const LABEL_PARTS =
  /pass|pwd|secret|token|key|cred|auth|login|user|admin|test|crypt|text|field|input|valid|wrong|correct|(?:tion|ed|ing|able|ive|al)$|wachtwoord|kennwort|contras|salasana|senord|adgangs/;

export function strengthOf(value: string, place: Place): Strength {
  if (value.length < 4 || !/[A-Za-z\d]/.test(value) || isNoSecret(value)) return "none";
  if (namesItselfSample(value) || isTextbook(value)) return "sample";
  if (value.length >= 10 && looksRandom(value) && !spellsPassword(value)) return randomStrength(value, place);
  if (isChosen(value)) return value.length >= 16 && isSample(value, place) ? "sample" : "chosen";
  return isPassphrase(value) ? "chosen" : "word";
}

function isNoSecret(value: string): boolean {
  // The beginning is enough, which keeps the rules quick on a long value.
  const text = value.slice(0, 400);
  const fits = (rules: Record<string, RegExp>): boolean => Object.values(rules).some((rule) => rule.test(text));
  return fits(OTHER_VALUES) || (fits(CODE) && !isNoise(text));
}

function isNoise(value: string): boolean {
  return (
    value.length >= 12 &&
    oddness(value) >= 0.55 &&
    value.replace(/\W/g, "").length >= 0.7 * value.length &&
    !/[a-z]{5}/.test(value)
  );
}

/** Base64 makes anything look random, so it is judged by what it holds. */
function randomStrength(value: string, place: Place): Strength {
  if (isSample(value, place)) return "sample";
  const inner = base64Text(value)?.trim();
  if (inner === undefined || inner.length < 6) return "random";
  const innerStrength = strengthOf(inner.slice(inner.lastIndexOf(":") + 1), place);
  return innerStrength === "none" || innerStrength === "sample"
    ? "sample"
    : innerStrength === "random"
      ? "random"
      : "chosen";
}

/** Stock words and counting, such as admin123 or P@ssw0rd!. */
function isTextbook(value: string): boolean {
  const stem = value.replace(/(?:0?1(?:2(?:3(?:4(?:5(?:6(?:7(?:8(?:90?)?)?)?)?)?)?)?)?|\d)?[!.]?$/, "");
  if (/^(?:(\w)\1*)?$/.test(stem)) return true;
  const words = stem.replace(/p[a@4][s$5]{2}w[o0]rd|s[e3]cr[e3]t/gi, " secret ").split(/[ _.-]+|(?<=[a-z])(?=[A-Z])/);
  return words.every((word) => word === "" || isStock(word.toLowerCase()));
}

function isStock(word: string): boolean {
  return stockWords().has(word) || stockWords().has(word.replace(/(?:pass|pwd|pw|key|token)$/, ""));
}

/** Digits for letters make a word look random. */
function spellsPassword(value: string): boolean {
  return value.length < 24 && /p[a@4][s$5]{2}|s[e3]cr[e3]t/i.test(value);
}

/** Lower-case words that no form, setting or translation would hold. */
function isPassphrase(value: string): boolean {
  return /^(?:[a-z]{9,}|[a-z]{3,}(?:-[a-z]{3,}){3,})$/.test(value) && !LABEL_PARTS.test(value);
}

/** Mixes letters with digits or signs in a way that names do not. */
function isChosen(value: string): boolean {
  if (value.length < 6) return false;
  if (/^\d+$/.test(value)) return false;
  if (/[!@#$%^&*+=?~]/.test(value.replace(/[=?*]$/, ""))) return /[A-Za-z]/.test(value);
  const isName = /^(?:[A-Z\d]+(?:_[A-Z\d]+)+|[a-z]+\d{0,3}(?:[_./:-][a-z]*\d{0,3})+|[a-z]+(?:[A-Z][a-z]+)*\d)$/.test(
    value,
  );
  return !isName && /\d/.test(value) && /[A-Za-z]/.test(value);
}
