// Measures and cuts text in a terminal's columns, of which a character takes none, one or two.

export interface Ruler {
  width(text: string): number;
  /** At most `columns` wide, and ending in an ellipsis if it was cut. */
  clip(text: string, columns: number): string;
}

const NOT_ASCII = /[^ -~]/;
/** No character is spelled with more code units than this for each column, short of abuse. */
const MOST_UNITS_PER_COLUMN = 8;

/** A ruler for printable `texts`. Unicode's tables are slow to load, and are left alone when all is ASCII. */
export async function rulerFor(texts: readonly string[]): Promise<Ruler> {
  if (!texts.some((text) => NOT_ASCII.test(text))) return { width: (text) => text.length, clip: clipAscii };
  const { default: width } = await import("string-width");
  const characters = new Intl.Segmenter();
  const clipAny = (text: string, columns: number): string => {
    const start = text.slice(0, columns * MOST_UNITS_PER_COLUMN);
    if (start === text && width(text) <= columns) return text;
    let kept = "";
    let used = 0;
    for (const { segment } of characters.segment(start)) {
      used += width(segment);
      if (used >= columns) break;
      kept += segment;
    }
    return columns > 0 ? `${kept}…` : "";
  };
  return { width, clip: (text, columns) => (NOT_ASCII.test(text) ? clipAny : clipAscii)(text, columns) };
}

function clipAscii(text: string, columns: number): string {
  if (text.length <= columns) return text;
  return columns > 0 ? `${text.slice(0, columns - 1)}…` : "";
}
