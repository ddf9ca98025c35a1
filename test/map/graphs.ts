// Random histories, and a reader that gets their edges back from the picture alone.
import fc from "fast-check";

export type Node = { id: string; parents: string[] };

/** Children first, with any number of roots, octopus and criss-cross merges, and parents named twice. */
export const histories = fc
  .array(fc.array(fc.nat(7), { maxLength: 5, size: "max" }), { minLength: 1, maxLength: 40, size: "max" })
  .map((steps): Node[] =>
    steps.map((distances, row) => ({
      id: `c${row}`,
      parents: distances.filter((distance) => row + 1 + distance < steps.length).map((step) => `c${row + 1 + step}`),
    })),
  );

/** `"merge:a,b a:root b:root root"` */
export function history(text: string): Node[] {
  return text.split(" ").map((word) => {
    const [id = "", parents] = word.split(":");
    return { id, parents: parents?.split(",") ?? [] };
  });
}

export function edgesOf(nodes: readonly Node[]) {
  return [...new Set(nodes.flatMap(({ id, parents }) => parents.map((parent) => `${id}>${parent}`)))].sort();
}

/** Follows the lines as an eye would, and throws where one is broken. */
export function readEdges(lines: readonly string[], ids: readonly string[]) {
  const edges = new Set<string>();
  let above: string[][] = [];
  for (const [row, line] of lines.entries()) {
    if (/[╰┴├┼╭┬─] | [─┴╯┼┤┬╮]|[^─][┴╯┼┤┬╮]|[╰├╭].*[╰├╭]|[╯┤╮]─/.test(line)) throw new Error(`Broken across: ${line}`);
    const cells = [...line].filter((_, column) => column % 2 === 0);
    above = cells.map((cell, lane) => follow(cell, above[lane] ?? [], ids[row] ?? "", edges));
  }
  return [...edges].sort();
}

/** Takes the children whose line comes into a cell from above, and returns those whose line leaves it below. */
function follow(cell: string, children: string[], commit: string, edges: Set<string>) {
  if ("│╰┴╯├┼┤".includes(cell) && children.length === 0) throw new Error(`Nothing leads to ${cell} at ${commit}`);
  if ("●○╰┴╯".includes(cell)) for (const child of children) edges.add(`${child}>${commit}`);
  if ("●○╭┬╮".includes(cell)) return [commit];
  if ("├┼┤".includes(cell)) return [...children, commit];
  return cell === "│" ? children : [];
}
