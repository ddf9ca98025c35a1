// How much a value with no vendor's shape looks like a secret, apart from where it stands.
import { wordSet } from "../once.ts";
import type { Place } from "../place.ts";
import { base64Text } from "./decode.ts";
import { isNoSecret } from "./non-secrets.ts";
import { looksRandom, oddness } from "./randomness.ts";
import { isSample, namesItselfSample } from "./samples.ts";

/** From the weakest up. */
export const Strength = {
  /** A reference, code, a path, a hash or prose. */
  none: 0,
  /** Says that it stands in for a secret: changeme, xxxxx. */
  standIn: 1,
  /** Stock words, counting or filler: admin123. */
  textbook: 2,
  /** A word or a name, so as likely a label as a password. */
  word: 3,
  /** Several plain words that no label would join. */
  phrase: 4,
  /** Letters with digits or signs, as a person makes them up. */
  chosen: 5,
  /** The same, in a mix that nothing but a password has. */
  mixed: 6,
  /** Generated, and of 12 characters or more. */
  random: 7,
  /** Generated, and of 16 or more. */
  token: 8,
} as const;
export type Strength = (typeof Strength)[keyof typeof Strength];

/** Words that people build a password from when it guards nothing. */
const stockWords = wordSet(`
  password passwd pass pwd pw passphrase secret token key api admin root user username guest test testing tester demo
  default dev local db my the a new old some any wrong bad invalid foo bar baz abc abcd abcdef xyz qwerty asdf letmein
  opensesame welcome hunter tiger hello world postgres mysql mongo redis minio minioadmin 1q2w3e 1q2w3e4r 1qaz2wsx
`);

/** Parts of labels and options, and the word for a password in other languages. */
const LABEL_PARTS =
  /pass|pwd|secret|token|(?:\b|api)key|cred|auth|login|user|admin|test|crypt|text|field|input|valid|wrong|correct(?!.horse)|(?:tion|ed|ing|able|ive|al)$|wachtwoord|kennwort|contras|salasana|senord|adgangs/i;
/** A sentence or a list of settings nearly always has one of these, and a passphrase seldom. */
const PROSE =
  /\b(?:the|and|for|with|your?|are|not|must|has|have|was|this|that|from|can|will|too|please|enter|new|votre|vous|bitte|sie|ihr|und|por|una|del|sua|het|een|files|compat)\b/;

/** Three or more abbreviations, as in DHE-PSK-AES256: odd pairs of letters, but a name all the same. */
const ACRONYMS = /^(?:(?:[A-Z]{1,8}|[a-z]{1,8})\d{0,3}[_-]){2,}(?:[A-Z]{1,8}|[a-z]{1,8})\d{0,3}$/;
/** Google and Apple show a password for an app in four groups of four letters. */
const APP_PASSWORD = /^[a-z]{4}([ -])[a-z]{4}\1[a-z]{4}\1[a-z]{4}$/;

export function strengthOf(value: string, place: Place): Strength {
  if (value.length < 4) return Strength.none;
  if (APP_PASSWORD.test(value) && oddness(value) >= 0.2) return generatedStrength(value, place);
  if (isPassphrase(value) && !looksRandom(value))
    return isStandIn(value) ?? (value.length >= LONG_PHRASE ? Strength.chosen : Strength.phrase);
  if (isNoSecret(value)) return Strength.none;
  return isStandIn(value) ?? writtenOrGenerated(value, place);
}

function isStandIn(value: string): Strength | undefined {
  if (namesItselfSample(value)) return Strength.standIn;
  return isTextbook(value) ? Strength.textbook : undefined;
}

function writtenOrGenerated(value: string, place: Place): Strength {
  if (ACRONYMS.test(value)) return Strength.word;
  if (value.length >= 10 && looksRandom(value) && !spellsPassword(value)) return generatedStrength(value, place);
  if (!isChosen(value)) return Strength.word;
  if (value.length >= 16 && isSample(value, place)) return Strength.textbook;
  return isMixed(value) ? Strength.mixed : Strength.chosen;
}

/** Base64 makes anything look random, so it is judged by the password that it holds. */
function generatedStrength(value: string, place: Place): Strength {
  if (isSample(value, place)) return Strength.textbook;
  const inner = base64Text(value)?.trim();
  if (inner === undefined || inner.length < 6) {
    return value.length >= 16 ? Strength.token : value.length >= 12 ? Strength.random : Strength.mixed;
  }
  const strength = strengthOf(inner.slice(inner.lastIndexOf(":") + 1), place);
  // Nobody encodes a label.
  if (strength === Strength.word) return Strength.chosen;
  return strength === Strength.none ? Strength.standIn : strength;
}

/** Stock words and counting, such as admin123 or P@ssw0rd!. */
function isTextbook(value: string): boolean {
  if (value.length > 64) return false;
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

/** Lower-case words run together, several with one kind of gap, or four in capitals; perhaps with a number at the end. */
const WORDS =
  /^(?:[a-z]{9,}|[a-z]{3,} (?:[a-z]{3,} ){2,7}[a-z]{3,}|[a-z]{3,}([._-])(?:[a-z]{3,}\1){1,7}[a-z]{3,}(?:\1?\d{1,4})?|(?:[A-Z][a-z]{2,}-?){4,8})$/;
/** Labels and names are seldom this long. */
const LONG_PHRASE = 24;

function isPassphrase(value: string): boolean {
  return WORDS.test(value) && !LABEL_PARTS.test(value) && !PROSE.test(value);
}

/** UTF8_NAME, oauth2-proxy and inputField2 have digits too. */
const NAME = /^(?:[A-Z\d]+(?:_[A-Z\d]+)+|[a-z]+\d{0,3}(?:[_./:-][a-z]*\d{0,3})+|[a-z]+(?:[A-Z][a-z]+)*\d)$/;
/** A label in another language: a word with accents or an abbreviation before it, and perhaps a mark after it. */
const LABEL = /^(?:\d?[A-Z]\w{1,5}-[A-Z]?[a-z\x80-\xff]{4,}|[A-Za-z-]*[\x80-\xff][A-Za-z\x80-\xff-]*)[*:!?.]?$/;

/** Mixes letters with digits or signs in a way that names do not. */
function isChosen(value: string): boolean {
  if (value.length < 6 || !/[A-Za-z]/.test(value) || LABEL.test(value)) return false;
  return /[!@#$%^&+~]|[*=?]./.test(value) || (/\d/.test(value) && !NAME.test(value));
}

/** Both cases and a digit, with a sign, a digit in mid-word, a number at the end that is no size in bits, or no words to be read. */
function isMixed(value: string): boolean {
  if (value.length < 8 || !/[A-Z]/.test(value) || !/[a-z]/.test(value) || !/\d/.test(value)) return false;
  return (
    /[!@#$%^&*+~?]|[aeiouh]\d[a-z]{2}|^[A-Z][A-Za-z_-]+(?!(?:16|32|64|128|256|512)$)\d{2,4}$/.test(value) ||
    oddness(value) >= (value.length >= 16 ? 0.28 : 0.38)
  );
}
