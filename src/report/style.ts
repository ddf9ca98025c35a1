import picocolors from "picocolors";
import type { Severity } from "../findings/severity.ts";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** What the place that shows a report can do. */
export interface Style {
  readonly colors: Colors;
  /** Breaks prose into lines that fit after `indent` columns. */
  wrap(text: string, indent: number): string[];
  /** Cuts a line of code so that it fits after `indent` columns. */
  clip(text: string, indent: number): string;
  /** Makes a label open the repository's `file` when it is clicked. */
  link(label: string, file: string): string;
}

/** For a pipe or a file: nothing is wrapped, cut or linked. */
export function plainStyle(color = false): Style {
  return {
    colors: picocolors.createColors(color),
    wrap: (text) => text.split("\n"),
    clip: (text) => text,
    link: (label) => label,
  };
}

export function paintSeverity({ colors }: Style, severity: Severity, text: string = severity): string {
  const paint = {
    critical: colors.magenta,
    high: colors.red,
    medium: colors.yellow,
    low: colors.cyan,
    info: colors.dim,
  };
  return colors.bold(paint[severity](text));
}
