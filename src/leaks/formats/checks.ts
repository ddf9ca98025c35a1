// The tests that need no network: checksums, and structure that random text would not have.
import { base64Object } from "../values/decode.ts";

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const BECH32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const BECH32_GENERATORS = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];

/** Each takes the whole token, and its body: what follows the prefix. */
export const CHECKS = {
  crcBase62: (_, body) => body.endsWith(digits(crc32(body.slice(0, -6)), BASE62, 6)),
  crcOfBody: (_, body) => body.endsWith(hex(crc32(body.slice(0, -8).replace(/_$/, "")))),
  crcOfAll: (token) => token.endsWith(hex(crc32(token.slice(0, -8))).toUpperCase()),
  crcLittleEndianHex: (token) => token.endsWith(littleEndian(crc32(token.slice(0, -9))).toString("hex")),
  crcLittleEndianBase64: (_, body) =>
    body.endsWith(
      littleEndian(crc32(body.slice(0, -6)))
        .toString("base64")
        .slice(0, 6),
    ),
  gitlabRoutable: (token) => token.endsWith(crc32(token.slice(0, -7)).toString(36).padStart(7, "0")),
  githubFineGrained: (token) => token.slice(77, 85) === digits(sha256(token.slice(0, 77)).readUIntBE(0, 5), BASE32, 8),
  macaroon: (_, body) => /^.{3}(?:test\.)?pypi\.org/s.test(Buffer.from(body, "base64").toString("latin1")),
  base64Json: (token) => base64Object(encodedJson(token)) !== undefined,
  jwt: (token) => base64Object(encodedJson(token))?.alg !== undefined,
  bech32: (token) => bech32Remainder(token.toLowerCase()) === 1,
} satisfies Record<string, (token: string, body: string) => boolean>;

export type CheckName = keyof typeof CHECKS;

// Modules are loaded on use, since a clean commit has no need of them and would pay for them.
const crc32 = (text: string): number => process.getBuiltinModule("node:zlib").crc32(text);
const sha256 = (text: string): Buffer =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest();

const hex = (number: number): string => number.toString(16).padStart(8, "0");
const littleEndian = (number: number): Buffer => Buffer.from(hex(number), "hex").reverse();

function digits(number: number, alphabet: string, length: number): string {
  const base = alphabet.length;
  return Array.from({ length }, (_, at) => alphabet[Math.floor(number / base ** (length - 1 - at)) % base]).join("");
}

/** Sentry ends its JSON with an underscore, which the URL alphabet would take for a digit. */
function encodedJson(token: string): string {
  return /eyJ[\w+/-]*/.exec(token.replace(/_[A-Za-z\d+/]{43}$/, ""))?.[0] ?? "";
}

/** BIP 173. */
function bech32Remainder(token: string): number {
  const separator = token.lastIndexOf("1");
  const name = [...Buffer.from(token.slice(0, separator))];
  const data = [...token.slice(separator + 1)].map((character) => BECH32.indexOf(character));
  return [...name.map((code) => code >> 5), 0, ...name.map((code) => code & 31), ...data].reduce(
    (sum, value) =>
      BECH32_GENERATORS.reduce(
        (next, generator, bit) => ((sum >> (25 + bit)) & 1 ? next ^ generator : next),
        ((sum & 0x1ffffff) << 5) ^ value,
      ),
    1,
  );
}
