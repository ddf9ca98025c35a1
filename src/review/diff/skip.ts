import type { SkippedFile } from "../../findings/report.ts";

/** The layers that drop files, in the order in which they apply. */
export const LAYERS = ["path filters", "built-in ignores", ".commitbriefignore", "content", "not reviewed"] as const;

export type Layer = (typeof LAYERS)[number];

export interface Skip extends SkippedFile {
  readonly layer: Layer;
}

/** A file that the user does not want reviewed, or that has nothing to review. */
export function leftOut(file: string, layer: Exclude<Layer, "not reviewed">, reason: string): Skip {
  return { file, layer, reason };
}

/** A file that should have been reviewed and could not be. It makes the review partial. */
export function unreviewed(file: string, reason: string): Skip {
  return { file, layer: "not reviewed", reason };
}

export function isSkip(item: object): item is Skip {
  return "layer" in item;
}
