// Values that stand in for a secret.
import type { Place } from "../place.ts";

const STAND_IN =
  /example|sample|dummy|change[_-]?(?:me|this|it)|replace[_-]?(?:me|this|with)|redacted|placeholder|not[_-]?(?:a[_-]?)?real|(?<!django-)insecure|foobar|x{6}/i;
/** A long random value holds a short word by chance, so these count only as people write them. */
const SHORT_STAND_IN =
  /(?<![A-Za-z\d])(?:[Ff]ake|FAKE|[Yy]our|YOUR|[Mm]ock|MOCK)|(?:[Ff]ake|FAKE|[_-]here|[_-]HERE)$|x{5}|X{5}/;
const ELISION = /\*{3}|\.{3}|\xe2\x80[\xa2\xa6]/;

/** How the samples in vendors' manuals, standards and local emulators begin. */
const PUBLISHED = [
  "16C7e42F", // GitHub
  "4eC39H", // Stripe
  "DOCAbC123dEf", // Firebase
  "DdVgKwhZl0sT",
  "Eby8vdM0", // Azure Storage emulator
  "C2y6yDjf", // Cosmos DB emulator
  "wJalrXUtnFEMI", // AWS
  "uV3F3YluFJax",
  "LRK9DAWQ1ZAE", // Hetzner
  "zuf+tfteSlsw", // MinIO's public playground
  "2YotnFZFEjr1", // RFC 6749
  "tGzv3JOkF0XG",
  "7Fjfp0ZBr1Kt",
  "gX1fBat3bV",
  "mF_9.B5f-4", // RFC 6750
  "dGhlIHNhbXBsZSBub25jZQ", // RFC 6455
  "JBSWY3DPEHPK3PXP", // Google Authenticator
  "ac0974bec39a17e3", // Hardhat's and Anvil's first account
];

export function isPublishedSample(value: string): boolean {
  return PUBLISHED.some((beginning) => value.includes(beginning));
}

export function namesItselfSample(value: string): boolean {
  return STAND_IN.test(value) || SHORT_STAND_IN.test(value) || ELISION.test(value) || isPublishedSample(value);
}

/** Whether the random part of a token is a stand-in. Where samples are expected, less filler makes one. */
export function isSample(value: string, place: Place): boolean {
  if (namesItselfSample(value)) return true;
  const characters = value.replace(/[\W_]/g, "").toLowerCase();
  const filler = fillerShare(characters, 1);
  if (filler >= 0.7 || isRepetitive(characters, 0.3) || isCounted(characters)) return true;
  if (place.purpose === "live") return false;
  return (
    filler >= 0.35 || fillerShare(characters, 2) >= 0.6 || isRepetitive(characters, 0.6) || /test|TEST|Test/.test(value)
  );
}

/** The share of characters in runs such as 0000, 1234 or abcd; with a stride of 2, such as a1b2c3. */
function fillerShare(characters: string, stride: number): number {
  let filler = 0;
  let streak = 0;
  for (let at = stride; at < characters.length; at++) {
    const step = characters.charCodeAt(at) - characters.charCodeAt(at - stride);
    // Counting wraps from 9 to 0.
    streak = Math.abs(step) <= 1 || step === -9 ? streak + 1 : 0;
    if (streak === 3) filler += 3 + stride;
    else if (streak > 3) filler++;
  }
  return filler / Math.max(characters.length, 1);
}

/** Whether the value repeats itself, as deadbeefdeadbeef does, so that at most this share of it is new. */
function isRepetitive(characters: string, mostNew: number): boolean {
  const count = Math.min(characters.length - 3, 200);
  const groups = new Set(Array.from({ length: count }, (_, at) => characters.slice(at, at + 4)));
  return count > 0 && groups.size <= count * mostNew;
}

const COUNTING = ["01234567890", "abcdefghijklmnopqrstuvwxyza", "qwertyuiopasdfghjklzxcvbnm"];

/** Whether the digits count up and the letters follow the alphabet or the keyboard, however the two are interleaved. */
function isCounted(characters: string): boolean {
  const typed = characters.slice(0, 200);
  let [digit, letter, steps] = ["-", "-", 0];
  for (const character of typed) {
    const pair = (character <= "9" ? digit : letter) + character;
    if (COUNTING.some((sequence) => sequence.includes(pair))) steps++;
    if (character <= "9") digit = character;
    else letter = character;
  }
  // One step in six counts by chance in hex, so a short value must count nearly throughout.
  return steps >= 0.4 * typed.length + 4;
}
