// Apart from style.ts, since measuring text is slow to load and only a terminal needs it.
import path from "node:path";
import { pathToFileURL } from "node:url";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { plainStyle, type Style } from "./style.ts";

/** Longer lines of prose are hard to read, however wide the window. */
const WIDEST_PROSE = 110;
const NARROWEST = 20;
/** A command on a line of its own is not broken, since half of it would run when it is pasted. */
const COMMAND = /^`.+`$/;

export function terminalStyle(options: { color: boolean; columns: number; root?: string }): Style {
  const { color, columns, root } = options;
  const room = (width: number, indent: number): number => Math.max(NARROWEST, width - indent);
  const wrap = (text: string, width: number, trim: boolean): string[] =>
    wrapAnsi(text, width, { hard: true, trim, wordWrap: trim }).split("\n");
  return {
    ...plainStyle(color),
    wrap(text, indent) {
      const width = room(Math.min(columns, WIDEST_PROSE), indent);
      return text.split("\n").flatMap((line) => (COMMAND.test(line) ? line : wrap(line, width, true)));
    },
    clip(text, indent) {
      const width = room(columns, indent);
      const start = text.slice(0, width * 4);
      return stringWidth(start) <= width ? start : `${wrap(start, width - 1, false)[0]}…`;
    },
    link: (label, file) =>
      color && root ? `\x1b]8;;${pathToFileURL(path.join(root, file)).href}\x07${label}\x1b]8;;\x07` : label,
  };
}
