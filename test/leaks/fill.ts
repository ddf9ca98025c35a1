// Fills the marks in a file's text with seeded values, so that the tables of files hold no secret.
import { ALPHABETS, alnum, base64, hex, jwt, random, uuid } from "./support.ts";

const WORDS = "walrus meadow copper lantern glacier pepper thistle marble canyon velvet ember juniper".split(" ");
const LOWER = "abcdefghijklmnopqrstuvwxyz";

const word = () => WORDS[Number.parseInt(hex(2), 16) % WORDS.length];
const title = () => word().replace(/^./, (first) => first.toUpperCase());
const mixed = (length: number) =>
  random(LOWER.toUpperCase(), 1) + random("23456789", 1) + random(LOWER, 1) + alnum(length - 3);
const chosen = () => `${title()}${title()}${random("3579", 2)}!`;
/** As pwgen joins them, with a capital and a digit now and then. */
const syllable = (_: unknown, at: number) =>
  random(at % 3 ? "bcdfghkmnpqstvwxz" : "BCDFGHJKMNPRSTVW", 1) +
  random("aeiou", 1 + (at % 2)) +
  (at % 4 === 1 ? random(ALPHABETS.digit, 1) : "");

const MARKS = {
  random: (length = "24") => mixed(Number(length)),
  hex: (length = "32") => hex(Number(length)),
  lower: (length = "16") => random(LOWER, Number(length)),
  slug: (length = "26") => random(ALPHABETS.lower, Number(length)),
  b64: (length = "32") => base64(Buffer.from(hex(2 * Number(length)), "hex")),
  signs: (signs: string) => mixed(5) + [...signs].map((sign) => sign + mixed(4)).join(""),
  words: (gap: string) => WORDS.slice(2, 6).join(gap),
  spaced: () => [4, 4, 4, 4].map((length) => random(LOWER, length)).join(" "),
  weak: () => ["hunter", 22].join(""),
  bcrypt: () => ["", "2y", "10", alnum(53)].join("$"),
  crypt: () => ["", "6", alnum(8), alnum(86)].join("$"),
  encoded: (text: string) => base64(text.replace("*", chosen())),
  google: () => ["AI", "zaSy", mixed(33)].join(""),
  awsId: () => ["AK", "IA", random(ALPHABETS.BASE32, 16)].join(""),
  jwt: (role: string) => jwt({ iss: "supabase", role }),
  HEX: (length: string) => random(ALPHABETS.HEX, Number(length)),
  UPPER: (length: string) => random(ALPHABETS.UPPER, Number(length)),
  syllables: (count: string) => Array.from({ length: Number(count) }, syllable).join(""),
  word,
  title,
  chosen,
  uuid,
};

/** A mark is «kind» or «kind argument». Gives the text, and the value of its last mark. */
export function fill(template: string) {
  let last = "";
  const text = template.replace(/«(\w+)(?: ([^»]*))?»/g, (_, kind, argument) => {
    last = MARKS[kind](argument);
    return last;
  });
  return { text, last };
}

/** Reads a table in which "## " heads a kind, and "@ " a file. Gives rows of kind, path and text. */
export function filesIn(table: string) {
  return table
    .split(/^## /m)
    .slice(1)
    .flatMap((section) => {
      const [kind, ...files] = section.split(/^@ /m);
      return files.map((file) => {
        const [, path, text] = /^(\S+)\s(.*)$/s.exec(file);
        return [kind.trim(), path, `${text.trimEnd()}\n`];
      });
    });
}
