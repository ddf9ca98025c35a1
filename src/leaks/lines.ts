// From byte offsets to what people see: line numbers, and the lines around a secret.
import type { Span } from "./passage.ts";

const NEWLINE = 0x0a;
/** How much of a long line is read for comments on either side of a secret. */
const COMMENT_REACH = 2048;

/** Gives the line of each offset. Offsets must come in rising order, so that the content is read only once. */
export function lineCounter(content: Buffer): (offset: number) => number {
  const isLineBreak = lineBreakTest(content);
  let line = 1;
  let counted = 0;
  return (offset) => {
    const stretch = content.subarray(counted, offset);
    for (let at = stretch.indexOf(NEWLINE); at !== -1; at = stretch.indexOf(NEWLINE, at + 1)) {
      if (isLineBreak(counted + at)) line++;
    }
    counted = Math.max(counted, offset);
    return line;
  };
}

/** Byte order marks. That of UTF-32 begins like that of UTF-16, so it comes first. */
const WIDE_ENCODINGS = [
  { mark: "fffe0000", lineBreak: "0a000000" },
  { mark: "0000feff", lineBreak: "0000000a" },
  { mark: "fffe", lineBreak: "0a00" },
  { mark: "feff", lineBreak: "000a" },
];

/** In UTF-16 and UTF-32, the byte of a line break is also a part of many other characters. */
function lineBreakTest(content: Buffer): (offset: number) => boolean {
  const { lineBreak } = WIDE_ENCODINGS.find(({ mark }) => content.toString("hex", 0, 4).startsWith(mark)) ?? {};
  if (lineBreak === undefined) return () => true;
  const width = lineBreak.length / 2;
  return (offset) =>
    content.toString("hex", offset - (offset % width), offset - (offset % width) + width) === lineBreak;
}

/** The line above a secret, and the rest of its own: what precedes it on its first, and follows it on its last. */
export function linesAround(content: Buffer, { start, end }: Span): { above: string; own: string } {
  const head = plainText(content, { start: Math.max(0, start - COMMENT_REACH), end: start });
  const [tail] = plainText(content, { start: end, end: end + COMMENT_REACH }).split("\n", 1);
  const lineStart = head.lastIndexOf("\n") + 1;
  const above = head.slice(0, Math.max(lineStart - 1, 0));
  return { above: above.slice(above.lastIndexOf("\n") + 1), own: `${head.slice(lineStart)}secret${tail}` };
}

/** The same whether the file was saved with CRLF or as UTF-16 or UTF-32. */
export function plainText(content: Buffer, { start, end }: Span): string {
  return content.toString("latin1", start, end).replace(/[\0\r]|^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf)/g, "");
}
