// The notation for the body of a format, and its translation to a regular expression.
//
//   {alnum:36}  {alnum:20-40}  {alnum:20+}   so many characters of an alphabet
//   {uuid}                                   a named part
//   [optional]   this|that                   anything else stands for itself

/** An upper-case name stands for upper-case letters. */
const ALPHABETS: Readonly<Record<string, string>> = {
  digit: "0-9",
  letter: "A-Za-z",
  hex: "0-9a-f",
  HEX: "0-9A-F",
  Hex: "0-9A-Fa-f",
  base32: "a-z2-7",
  BASE32: "A-Z2-7",
  bech32: "02-9ac-hj-np-z",
  BECH32: "02-9AC-HJ-NP-Z",
  lower: "a-z0-9",
  UPPER: "A-Z0-9",
  base58: "1-9A-HJ-NP-Za-km-z",
  alnum: "A-Za-z0-9",
  word: "\\w",
  dashed: "A-Za-z0-9-",
  base64: "A-Za-z0-9+/",
  percent64: "A-Za-z0-9+/=%",
  url64: "\\w-",
  dotted: "\\w.-",
  tilde64: "\\w.~-",
};

const PARTS: Readonly<Record<string, string>> = {
  uuid: "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}",
  jwt: "ey[\\w-]{10,}={0,2}\\.[\\w-]{10,}={0,2}\\.[\\w-]{10,}",
  label: "[A-Za-z0-9-]{1,63}",
  pad: "={0,2}",
  bar: "\\|",
};

const SYNTAX: Readonly<Record<string, string>> = { "[": "(?:", "]": ")?" };
const PIECE = /\{(\w+)(?::([\d+-]+))?\}|[[\].+$]/g;

/** The source of a regular expression that matches `shape`. */
export function shapeSource(shape: string): string {
  const source = shape.replace(PIECE, (piece, name?: string, count?: string) => {
    if (name === undefined) return SYNTAX[piece] ?? `\\${piece}`;
    const meaning = count === undefined ? PARTS[name] : ALPHABETS[name];
    if (meaning === undefined) throw new Error(`The shape ${shape} has the unknown part ${piece}.`);
    return count === undefined ? meaning : `[${meaning}]{${count.replace(/[+-]/, ",")}}`;
  });
  return `(?:${source})`;
}
