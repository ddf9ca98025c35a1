// Material for the benchmarks' repositories: the source files of this project's installed dependencies.
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

export interface SourceFile {
  readonly extension: string;
  readonly lines: readonly string[];
}

/** A seeded source of whole numbers below `bound`, so that every run builds the same repository. */
export type Random = (bound: number) => number;

export function seededRandom(seed: number): Random {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 0x7fffffff;
    return state % bound;
  };
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  const item = items[random(items.length)];
  if (item === undefined) throw new Error("There is nothing to pick from.");
  return item;
}

/** Files of 2 to 40 kB that are not minified, in a fixed order. Each line keeps its newline. */
export function sourceFiles(): SourceFile[] {
  const names = readdirSync("node_modules/", { recursive: true, encoding: "utf8" }).sort();
  return names.flatMap((name) => {
    const file = path.join("node_modules", name);
    const size = /(?<!\.d)\.(js|ts|md)$/.test(name) && statSync(file).isFile() ? statSync(file).size : 0;
    const lines = size >= 2000 && size <= 40_000 ? readFileSync(file, "utf8").split(/^/m) : [];
    return lines.length > 0 && size / lines.length < 100 ? [{ extension: path.extname(name), lines }] : [];
  });
}

/** About `bytes` of source files, one after another. */
export function sourceText(sources: readonly SourceFile[], random: Random, bytes: number): string {
  let text = "";
  while (text.length < bytes) text += pick(sources, random).lines.join("");
  return text;
}
