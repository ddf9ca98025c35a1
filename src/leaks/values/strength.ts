// Judges a value that stands where a secret would, but has no vendor's shape.
import { wordSet } from "../once.ts";
import type { Place } from "../place.ts";
import { base64Text } from "./decode.ts";
import { isNoSecret } from "./non-secrets.ts";
import { looksRandom } from "./randomness.ts";
import { isSample, namesItselfSample } from "./samples.ts";

/**
 * - `none`: no secret at all, but a reference, code, a path, a hash or prose
 * - `sample`: a stand-in, or a password from a textbook
 * - `word`: a word or a name, so as likely a label as a password
 * - `chosen`: what a person makes up as a password
 * - `random`: generated
 */
export type Strength = "none" | "sample" | "word" | "chosen" | "random";

/** Words that people build a password from when it guards nothing. */
const stockWords = wordSet(`
  password passwd pass pwd pw passphrase secret token key api admin root user username guest test testing tester demo
  default dev local db my the a new old some any wrong bad invalid foo bar baz abc abcd abcdef xyz qwerty asdf letmein
  opensesame welcome hunter tiger hello world postgres mysql mongo redis minio minioadmin
`);

/** Parts of labels and options, and the word for a password in other languages. */
const LABEL_PARTS =
  /pass|pwd|secret|token|(?:\b|api)key|cred|auth|login|user|admin|test|crypt|text|field|input|valid|wrong|correct|(?:tion|ed|ing|able|ive|al)$|wachtwoord|kennwort|contras|salasana|senord|adgangs/;

/** Three or more abbreviations, as in DHE-PSK-AES256: odd pairs of letters, but a name all the same. */
const ACRONYMS = /^(?:(?:[A-Z]{1,8}|[a-z]{1,8})\d{0,3}[_-]){2,}(?:[A-Z]{1,8}|[a-z]{1,8})\d{0,3}$/;

export function strengthOf(value: string, place: Place): Strength {
  if (value.length < 4 || isNoSecret(value)) return "none";
  if (namesItselfSample(value) || isTextbook(value)) return "sample";
  if (ACRONYMS.test(value)) return isPassphrase(value) ? "chosen" : "word";
  if (value.length >= 10 && looksRandom(value) && !spellsPassword(value)) return randomStrength(value, place);
  if (isChosen(value)) return value.length >= 16 && isSample(value, place) ? "sample" : "chosen";
  return isPassphrase(value) ? "chosen" : "word";
}

/** Base64 makes anything look random, so it is judged by the password that it holds. */
function randomStrength(value: string, place: Place): Strength {
  if (isSample(value, place)) return "sample";
  const inner = base64Text(value)?.trim();
  if (inner === undefined || inner.length < 6) return "random";
  const strength = strengthOf(inner.slice(inner.lastIndexOf(":") + 1), place);
  // Nobody encodes a label.
  if (strength === "word") return "chosen";
  return strength === "none" ? "sample" : strength;
}

/** Stock words and counting, such as admin123 or P@ssw0rd!. */
function isTextbook(value: string): boolean {
  const stem = value.replace(/(\d{0,11})[!.]?$/, (ending, digits) =>
    digits.length < 2 || "01234567890".includes(digits) ? "" : ending,
  );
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

/** UTF8_NAME, oauth2-proxy and inputField2 have digits too. */
const NAME = /^(?:[A-Z\d]+(?:_[A-Z\d]+)+|[a-z]+\d{0,3}(?:[_./:-][a-z]*\d{0,3})+|[a-z]+(?:[A-Z][a-z]+)*\d)$/;

/** Mixes letters with digits or signs in a way that names do not. */
function isChosen(value: string): boolean {
  if (value.length < 6 || !/[A-Za-z]/.test(value)) return false;
  return /[!@#$%^&+~]|[*=?]./.test(value) || (/\d/.test(value) && !NAME.test(value));
}
