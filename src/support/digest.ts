/**
 * 64 bits that tell one content from another, for the hooks' path, where loading node:crypto costs more than the
 * rest of a check. Not for anything that must resist a forger.
 */
export function quickDigest(bytes: Uint8Array): string {
  let low = 0x811c9dc5;
  let high = bytes.length;
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ (bytes[at] as number), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
