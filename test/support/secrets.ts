// Secrets are made at run time, so that no file holds one.
import { generateKeyPairSync, randomInt } from "node:crypto";
import { crc32 } from "node:zlib";

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const TELLING_LENGTH = 12;

/** No character repeats, so that a test of randomness never fails by bad luck. */
function distinct(alphabet: string, length: number) {
  const pool = [...alphabet];
  return Array.from({ length }, () => pool.splice(randomInt(pool.length), 1)).join("");
}

export const fake = {
  github() {
    const body = distinct(BASE62, 30);
    const checksum = [5, 4, 3, 2, 1, 0].map((place) => BASE62[Math.floor(crc32(body) / 62 ** place) % 62]);
    return `ghp_${body}${checksum.join("")}`;
  },
  aws: () => `AKIA${distinct(BASE32, 16)}`,
  stripe: () => `sk_live_${distinct(BASE62, 24)}`,
  pem: () =>
    generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
};

/** One line of source that holds a secret. */
export function leakLine(secret = fake.github()) {
  return `const token = "${secret}";\n`;
}

/** Whether `text` repeats any 12 characters of `secret` in a row. */
export function repeatsSecret(text: string, secret: string) {
  const body = secret.replace(/-----.*-----/g, "");
  return [...body.slice(TELLING_LENGTH - 1)].some((_, at) => text.includes(body.slice(at, at + TELLING_LENGTH)));
}
