// Looks inside what hides a secret from a plain search: base64, hex and escapes.
import { blocks, type Candidate, type Finder } from "../candidate.ts";
import { matchAt, type Passage, passageOf, type Span } from "../passage.ts";
import { isInSecret } from "../structure/kubernetes.ts";
import { ESCAPE, unescaped } from "../values/decode.ts";

type Carrier = Span & { content: Buffer };

/** Six groups of base64 in which no byte has its high bit set. Random data passes once in 260,000 times. */
const BASE64_TEXT =
  /(?:[C-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-]){6}[\w+/-]*(?:(?<=[\w+/]{60})(?:\r?\n[ \t]{0,40}|\\n)[A-Za-z\d+/]+(?![\w:.-]|=[^=\s"']))*={0,2}/y;
const HEX_TEXT = /(?:[2-7][\dA-Fa-f]|0[9ADad]){20,}/y;

/** The encoded text that starts at `start`, which may be wrapped over several lines. */
export function matchEncoded({ text }: Passage, start: number): Carrier | undefined {
  const hex = matchAt(HEX_TEXT, text, start)?.[0];
  if (hex !== undefined) return { start, end: start + hex.length, content: Buffer.from(hex, "hex") };
  const base64 = matchAt(BASE64_TEXT, text, start)?.[0];
  if (base64 === undefined) return undefined;
  return { start, end: start + base64.length, content: Buffer.from(base64.replaceAll("\\n", ""), "base64") };
}

export function matchEscaped({ text }: Passage, run: Span): Carrier | undefined {
  const value = text.slice(run.start, run.end);
  return ESCAPE.test(value) ? { ...run, content: Buffer.from(unescaped(value), "latin1") } : undefined;
}

/**
 * What the carrier holds, reported at the carrier. Only strong evidence blocks, as the text has lost its context,
 * unless it is a file inside a Kubernetes Secret.
 */
export function searchCarrier({ text, place }: Passage, carrier: Carrier, search: Finder): Candidate[] {
  const { start, end, content } = carrier;
  return search(passageOf(content, place))
    .filter(({ rating }) => rating !== "harmless")
    .map((candidate) => {
      const isWeak = candidate.basis === "context" && candidate.rating !== "high" && !isInSecret(text, carrier);
      return {
        ...candidate,
        start,
        end,
        rating: isWeak ? "info" : candidate.rating,
        basis: isWeak || !blocks(candidate.rating) ? "context" : candidate.basis,
      };
    });
}
