// Related code as plain data: which passages fit a budget, and how the model sees them.
import { groupBy } from "../../support/group-by.ts";
import { printable, printableLine } from "../../support/text.ts";

export interface Passage {
  readonly path: string;
  /** Set in a commit walk, for a file as that commit left it. */
  readonly commit?: string;
  /** Why it is shown, such as "calls parse". */
  readonly reason: string;
  readonly isChangedFunction: boolean;
  /** Each line's number and text. The text is null where the diff shows it. */
  readonly lines: readonly (readonly [number, string | null])[];
}

/** The changed functions come first, but leave room for the rest. */
const SHARE_FOR_CHANGED_FUNCTIONS = 0.55;
const LINE_WIDTH = 300;
const GAP = "...";
const IN_DIFF = "[continues in the diff]";

/** Takes passages in their order while they fit in `bytes`. A line that two of them hold is paid for once. */
export function fitting(passages: readonly Passage[], bytes: number): Passage[] {
  const chosen = new Set<Passage>();
  const takenByFile = new Map<string, Set<number>>();
  let used = 0;
  const offer = (passage: Passage, limit: number): void => {
    const heading = headingOf(passage);
    const taken = takenByFile.get(heading) ?? new Set();
    const fresh = passage.lines.filter(([line, text]) => text !== null && !taken.has(line));
    if (!fresh.some(([, text]) => /\w/.test(text ?? ""))) return;
    const notes = runsOf(fresh).map(() => `${note(passage.reason)}\n${IN_DIFF}`);
    const cost =
      Buffer.byteLength([taken.size === 0 ? `\n${heading}` : "", ...notes, ...fresh.map(numbered)].join("\n")) + 1;
    if (used + cost > limit) return;
    used += cost;
    chosen.add(passage);
    for (const [line] of fresh) taken.add(line);
    takenByFile.set(heading, taken);
  };
  const functions = passages.filter(({ isChangedFunction }) => isChangedFunction);
  for (const passage of functions) offer(passage, bytes * SHARE_FOR_CHANGED_FUNCTIONS);
  for (const passage of [...passages.filter(({ isChangedFunction }) => !isChangedFunction), ...functions])
    offer(passage, bytes);
  return passages.filter((passage) => chosen.has(passage));
}

/** File by file. Unlike in the diff, a line has no sign and no bar, so that neither can be taken for the other. */
export function renderPassages(passages: readonly Passage[]): string {
  const sections = [...groupBy(passages, headingOf)].map(([heading, inFile]) => {
    const lines = new Map(inFile.flatMap((passage) => passage.lines));
    const shown = [...lines].filter(([, text]) => text !== null).sort((a, b) => a[0] - b[0]);
    let reason = "";
    const runs = runsOf(shown).flatMap((run) => {
      const [first = 0, last = 0] = [run[0]?.[0], run.at(-1)?.[0]];
      const share = ({ lines }: Passage): number => lines.filter(([line]) => first <= line && line <= last).length;
      const main = inFile.reduce((best, passage) => (share(passage) > share(best) ? passage : best));
      const lead = main.reason === reason ? GAP : note(main.reason);
      reason = main.reason;
      return [lead, ...run.map(numbered), ...(lines.get(last + 1) === null ? [IN_DIFF] : [])];
    });
    return [heading, ...runs].join("\n");
  });
  return sections.join("\n\n");
}

function headingOf({ path, commit }: Passage): string {
  return printableLine(`File: ${path}${commit ? ` (commit ${commit})` : ""}`);
}

function note(reason: string): string {
  return printableLine(`[${reason}]`);
}

function numbered([line, text]: Passage["lines"][number]): string {
  return `${line}: ${printable(shortened(text ?? "", LINE_WIDTH))}`;
}

export function shortened(text: string, width: number): string {
  if (text.length <= width) return text;
  // Half of a surrogate pair is not valid in a request.
  return `${text.slice(0, width).replace(/[\ud800-\udbff]$/, "")} [cut]`;
}

/** Lines that follow each other. */
function runsOf(lines: Passage["lines"]): Passage["lines"][] {
  const runs: Passage["lines"][number][][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.at(-1)?.[0] === line[0] - 1) last.push(line);
    else runs.push([line]);
  }
  return runs;
}
