// Seeded values for the detector's tests, so that no file holds a secret and no run depends on luck.
import { createHash } from "node:crypto";
import { createScanner } from "../../src/leaks/scanner.ts";

export const scanner = createScanner();

const [DIGITS, UPPER, LOWER] = ["0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"];
const ALNUM = DIGITS + UPPER + LOWER;
const BECH32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";

export const ALPHABETS = {
  digit: DIGITS,
  letter: UPPER + LOWER,
  hex: `${DIGITS}abcdef`,
  HEX: `${DIGITS}ABCDEF`,
  Hex: `${DIGITS}abcdef`,
  base32: `${LOWER}234567`,
  BASE32: `${UPPER}234567`,
  bech32: BECH32,
  BECH32: BECH32.toUpperCase(),
  lower: LOWER + DIGITS,
  UPPER: UPPER + DIGITS,
  base58: ALNUM.replace(/[0OIl]/g, ""),
  alnum: ALNUM,
  word: `${ALNUM}_`,
  dashed: `${ALNUM}-`,
  base64: `${ALNUM}+/`,
  percent64: `${ALNUM}+/`,
  url64: `${ALNUM}-_`,
  dotted: `${ALNUM}-_`,
  tilde64: `${ALNUM}-_.~`,
};

let seed = "";
let draws = 0;

/** Makes the values that follow the same whichever tests ran before. */
export function reseed(name: string) {
  [seed, draws] = [name, 0];
}

export function random(alphabet: string, length: number) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}${draws++}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

export const alnum = (length: number) => random(ALNUM, length);
export const hex = (length: number) => random(ALPHABETS.hex, length);
export const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
export const base64 = (text: string | Buffer) => Buffer.from(text).toString("base64");

export function jwt(claims: object) {
  const parts = [{ alg: "HS256", typ: "JWT" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  return [...parts, alnum(43)].join(".");
}

export const scan = (text: string | Buffer, path = "notes") => scanner.scan(Buffer.from(text), path);
export const blocking = (text: string | Buffer, path?: string) =>
  scan(text, path).filter(({ severity }) => severity !== "info");

/** The values that block, as they are written in `text`. */
export const blocked = (text: string, path?: string) =>
  blocking(text, path).map(({ start, end }) => Buffer.from(text).toString("utf8", start, end));
