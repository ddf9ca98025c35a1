// Reading what a token or a carrier holds.

/** The text in a base64 value of either alphabet, or undefined when it holds other bytes. */
export function base64Text(value: string): string | undefined {
  if (!/^[\w+/-]{4,}={0,2}$/.test(value)) return undefined;
  const text = Buffer.from(value, "base64").toString("latin1");
  return /^[\t\n\r -~]+$/.test(text) ? text : undefined;
}

/** The JSON object in a base64 value, if that is what it holds. */
export function base64Object(value: string): Record<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(Buffer.from(value, "base64").toString());
    return typeof parsed === "object" && parsed !== null ? { ...parsed } : undefined;
  } catch {
    return undefined;
  }
}

/** A printable character written as %41, \x41, \u0041 or \/. */
export const ESCAPE = /(?:%|\\x|\\u00)[2-7][\dA-Fa-f]|\\\//;

/** Unlike decodeURIComponent, `unescape` leaves a stray % as it is, and gives one character for each byte. */
export function unescaped(value: string): string {
  return unescape(value.replace(/\\(?:x|u00)(?=[2-7][\dA-Fa-f])/g, "%").replaceAll("\\/", "/"));
}
