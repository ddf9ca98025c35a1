// Ways to tell one content from another on the hooks' path, where loading node:crypto costs more than the rest of a
// check. Neither resists a forger.
const PRIME = 0x9e3779b97f4a7c55n;

/**
 * The bytes as one number, modulo a 64-bit prime, in hex. That runs in native code. A JavaScript loop over a few
 * kilobytes starts V8's optimising compiler, which costs a hook about 10 ms.
 */
export function checksum(bytes: Buffer): string {
  // The shift lets the last bytes, too, change every digit.
  return ((BigInt(`0x1${bytes.toString("hex")}`) << 64n) % PRIME).toString(16).padStart(16, "0");
}

/** The digest of the released formats, such as the names of stored files. */
export function quickDigest(bytes: Uint8Array): string {
  let low = 0x811c9dc5;
  let high = bytes.length;
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ (bytes[at] as number), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
