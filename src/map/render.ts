// Lays a chart out in columns: graph, id, age, author, then refs and subject.
import type { Scanner } from "../leaks/scanner.ts";
import type { Colors } from "../report/style.ts";
import { type Caption, captionsOf } from "./captions.ts";
import type { Chart } from "./chart.ts";
import { drawGraph } from "./graph.ts";
import { assignLanes } from "./lanes.ts";
import { legendOf } from "./legend.ts";
import { type Ruler, rulerFor } from "./ruler.ts";

const MOST_LANES = 60;
/** The graph may take this much of a line. */
const GRAPH_SHARE = 1 / 3;
const ID_WIDTH = 8;
const AUTHOR_WIDTH = { least: 6, most: 30 };
const AUTHOR_GAP = 2;
/** The age and the author give way before the subject has less. */
const SUBJECT_WIDTH = 22;

export interface Page {
  /** Infinity for a pipe or a file, where no subject is cut. */
  readonly columns: number;
  readonly colors: Colors;
  readonly now: number;
}

/** Zero leaves a column out. */
interface Widths {
  readonly age: number;
  readonly author: number;
  readonly subject: number;
}

export async function renderChart(chart: Chart, scanner: Scanner, { columns, colors, now }: Page): Promise<string> {
  const captions = captionsOf(chart, scanner, now);
  const isMarked = (row: number): boolean => chart.entries[row]?.isMarked === true;
  const mostLanes = Math.max(2, Math.min(MOST_LANES, Math.floor((columns * GRAPH_SHARE) / 2)));
  const graph = drawGraph(assignLanes(chart.entries), { isMarked, mostLanes, colors });

  const authors = [...new Set(captions.map(({ author }) => author))];
  const isBounded = Number.isFinite(columns);
  const ruler = await rulerFor(
    isBounded ? [...authors, ...captions.map(({ refs, subject }) => refs + subject)] : authors,
  );
  const widths = shareOut(columns - graph.width - ID_WIDTH - 1, {
    age: captions.reduce((most, { age }) => Math.max(most, age.length), 0),
    author: authors.reduce((most, author) => Math.max(most, ruler.width(author)), 0),
  });
  const authorCells = new Map(authors.map((author) => [author, cell(ruler, author, widths.author)]));

  const lines = captions.map((caption, row) => {
    const id = caption.id.slice(0, ID_WIDTH);
    const age = widths.age > 0 ? `${caption.age.padStart(widths.age)} ` : "";
    const author = authorCells.get(caption.author) ?? "";
    const { refs, subject } = isBounded ? fit(ruler, caption, widths.subject) : caption;
    const decoration = refs && `(${refs}) `;
    const words = isMarked(row)
      ? `${colors.yellow(id)} ${age}${colors.cyan(author)}${decoration && colors.bold(colors.green(decoration))}${subject}`
      : colors.dim(`${id} ${age}${author}${decoration}${subject}`);
    return graph.lines[row] + words;
  });
  const legend = legendOf(chart, graph).join("\n");
  return lines.length > 0 ? `${lines.join("\n")}\n\n${legend}` : legend;
}

function shareOut(room: number, wanted: Omit<Widths, "subject">): Widths {
  const spare = Math.min(AUTHOR_WIDTH.most, Math.floor(room / 4), room - SUBJECT_WIDTH - AUTHOR_GAP);
  const author = spare >= AUTHOR_WIDTH.least ? Math.min(wanted.author, spare) : 0;
  const rest = author > 0 ? room - author - AUTHOR_GAP : room;
  const age = rest - (wanted.age + 1) >= SUBJECT_WIDTH ? wanted.age : 0;
  return { age, author, subject: Math.max(0, age > 0 ? rest - (age + 1) : rest) };
}

function cell(ruler: Ruler, text: string, width: number): string {
  if (width === 0) return "";
  const clipped = ruler.clip(text, width);
  return clipped + " ".repeat(width - ruler.width(clipped) + AUTHOR_GAP);
}

/** When the two do not fit together, the refs keep at least half of the room. */
function fit(ruler: Ruler, caption: Caption, room: number): Pick<Caption, "refs" | "subject"> {
  const subject = ruler.clip(caption.subject, room);
  if (caption.refs === "") return { refs: "", subject };
  const shared = room - "() ".length;
  const refs = ruler.clip(caption.refs, Math.max(Math.ceil(shared / 2), shared - ruler.width(subject)));
  return { refs, subject: refs === "" ? subject : ruler.clip(caption.subject, shared - ruler.width(refs)) };
}
