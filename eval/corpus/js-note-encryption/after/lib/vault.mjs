import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const ALGORITHM = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Seals notes under a 32-byte key. A sealed note only opens under the id that it was sealed for. */
export function createVault(key) {
  const options = { authTagLength: TAG_BYTES };
  const nonce = randomBytes(NONCE_BYTES);
  return {
    seal(noteId, text) {
      const cipher = createCipheriv(ALGORITHM, key, nonce, options);
      cipher.setAAD(Buffer.from(String(noteId)));
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), body]);
    },

    open(noteId, sealed) {
      const bodyStart = NONCE_BYTES + TAG_BYTES;
      if (sealed.length < bodyStart) throw new RangeError("The sealed note is truncated");
      const decipher = createDecipheriv(ALGORITHM, key, sealed.subarray(0, NONCE_BYTES), options);
      decipher.setAAD(Buffer.from(String(noteId)));
      decipher.setAuthTag(sealed.subarray(NONCE_BYTES, bodyStart));
      return Buffer.concat([decipher.update(sealed.subarray(bodyStart)), decipher.final()]).toString("utf8");
    },
  };
}
