// Draws rows of lanes with box characters: two columns a lane, one line a commit.
import type { Colors } from "../report/style.ts";
import type { Row } from "./lanes.ts";

export const MARKED = "●";
export const CONTEXT = "○";
export const FOLDED = "┊";

/** How a commit's line meets a lane: at its left end, on its way to another, and at its right end. */
const CORNERS = { ends: "╰┴╯", starts: "╭┬╮", joins: "├┼┤" } as const;
const LINKS = ["ends", "starts", "joins"] as const;

export interface Graph {
  /** One for each row, each `width` columns wide. */
  readonly lines: readonly string[];
  readonly width: number;
  /** There were more lanes than fit, and the last one drawn stands for the rest. */
  readonly isFolded: boolean;
}

export interface GraphOptions {
  readonly isMarked: (row: number) => boolean;
  readonly mostLanes: number;
  readonly colors: Colors;
}

/** What stays the same from row to row. */
interface Canvas {
  readonly lanes: number;
  /** The lane that stands for itself and all beyond it; out of sight when every lane fits. */
  readonly fold: number;
  paint(glyph: string, lane: number): string;
}

export function drawGraph(rows: readonly Row[], { isMarked, mostLanes, colors }: GraphOptions): Graph {
  const needed = rows.reduce((most, { lane, starts }) => Math.max(most, lane + 1, (starts.at(-1) ?? 0) + 1), 0);
  const lanes = Math.min(needed, mostLanes);
  const isFolded = needed > lanes;
  const palette = [colors.blue, colors.magenta, colors.cyan, colors.yellow, colors.green, colors.red];
  const canvas: Canvas = {
    lanes,
    fold: isFolded ? lanes - 1 : lanes,
    paint: (glyph, lane) => palette[lane % palette.length]?.(glyph) ?? glyph,
  };
  const [marked, context] = [colors.bold(MARKED), colors.dim(CONTEXT)];

  const open = new Set<number>();
  // Most commits only carry their lane on, and look like the last one in that lane that did.
  const plainLines = new Map<number, string>();
  const lines = rows.map((row, index) => {
    const sign = isMarked(index) ? marked : context;
    const isPlain = row.continues && open.has(row.lane) && row.ends.length + row.starts.length + row.joins.length === 0;
    const key = 2 * row.lane + Number(sign === marked);
    const line = (isPlain && plainLines.get(key)) || drawRow(canvas, row, open, sign);
    if (isPlain) plainLines.set(key, line);
    else {
      plainLines.clear();
      advance(open, row);
    }
    return line;
  });
  return { lines, width: 2 * lanes, isFolded };
}

/** `open` has the lanes that come down from the row above. */
function drawRow({ lanes, fold, paint }: Canvas, row: Row, open: ReadonlySet<number>, sign: string): string {
  const own = Math.min(row.lane, fold);
  const corners: string[] = [];
  let left = own;
  let right = own;
  for (const link of LINKS) {
    for (const lane of row[link]) {
      corners[Math.min(lane, fold)] = CORNERS[link];
      left = Math.min(left, lane, fold);
      right = Math.max(right, Math.min(lane, fold));
    }
  }

  const across = (lane: number): string => (lane >= left && lane < right ? paint("─", lane < own ? left : right) : " ");
  const placeOnLine = (lane: number): number => (lane === left ? 0 : lane === right ? 2 : 1);
  let openFurtherRight = open.size;
  const glyph = (lane: number): string => {
    if (lane === own) return sign;
    if (lane === fold) return corners[lane] || openFurtherRight > 0 ? FOLDED : " ";
    const corner = corners[lane]?.charAt(placeOnLine(lane));
    return corner || open.has(lane) ? paint(corner ?? "│", lane) : across(lane);
  };
  let line = "";
  for (let lane = 0; lane < lanes; lane++) {
    line += glyph(lane) + across(lane);
    if (open.has(lane)) openFurtherRight -= 1;
  }
  return line;
}

function advance(open: Set<number>, { lane, continues, ends, starts }: Row): void {
  for (const ended of ends) open.delete(ended);
  for (const started of starts) open.add(started);
  if (continues) open.add(lane);
  else open.delete(lane);
}
