import fc from "fast-check";
import { expect, test } from "vitest";
import { drawGraph } from "../../src/map/graph.ts";
import { assignLanes } from "../../src/map/lanes.ts";
import { onlyTips } from "../../src/map/tips.ts";
import { plainStyle } from "../../src/report/style.ts";
import { edgesOf, histories, history, type Node, readEdges } from "./graphs.ts";

const SEEDED = { seed: 7, numRuns: 300 };

function draw(nodes: readonly Node[], mostLanes = 1000) {
  return drawGraph(assignLanes(nodes), { isMarked: () => true, mostLanes, colors: plainStyle().colors });
}

test.for([
  ["a merge", "m:a,b a:r b:r r", ["●─╮", "● │", "│ ●", "●─╯"]],
  ["an octopus", "m:a,b,c a:r b:r c:r r", ["●─┬─╮", "● │ │", "│ ● │", "│ │ ●", "●─┴─╯"]],
  ["a criss-cross", "x:a,b y:b,a a:r b:r r", ["●─╮", "├─│─●", "● │ │", "│ ●─╯", "●─╯"]],
  ["two unrelated histories", "a:b b c:d d", ["●", "●", "  ●", "  ●"]],
  ["a history that is cut", "m:a,b a:r", ["●─╮", "● │"]],
] as const)("draws %s", ([, text, picture]) => {
  expect(draw(history(text)).lines.map((line) => line.trimEnd())).toEqual(picture);
});

test("the picture holds every parent edge and no other", () => {
  const property = fc.property(histories, (nodes) => {
    const ids = nodes.map(({ id }) => id);
    expect(readEdges(draw(nodes).lines, ids)).toEqual(edgesOf(nodes));
  });
  fc.assert(property, SEEDED);
});

test("lanes are used again, so that a long history stays narrow", () => {
  const merges = Array.from({ length: 500 }, (_, n) => `m${n}:m${n + 1},f${n} f${n}:m${n + 1}`);
  expect(draw(history(merges.join(" "))).width).toBeLessThanOrEqual(6);
});

test("lanes that do not fit are folded into the last, and each row keeps its commit", () => {
  const property = fc.property(histories, fc.integer({ min: 2, max: 6 }), (nodes, mostLanes) => {
    const [whole, folded] = [draw(nodes), draw(nodes, mostLanes)];
    expect(folded.isFolded).toBe(whole.width > 2 * mostLanes);
    const kept = 2 * (mostLanes - 1);
    const outline = (line: string) => [line.slice(0, kept), line.slice(kept).trim() === "", line.split("●").length];
    expect(folded.lines.map(outline)).toEqual(whole.lines.map(outline));
    expect(new Set(folded.lines.map(({ length }) => length))).toEqual(new Set([Math.min(whole.width, 2 * mostLanes)]));
  });
  fc.assert(property, SEEDED);
});

test("a tip's parents are the tips that it contains, less those that another of them contains", () => {
  const property = fc.property(histories, fc.func(fc.boolean()), (nodes, isTip) => {
    const ancestors = new Map<string, Set<string>>();
    for (const { id, parents } of nodes.toReversed()) {
      ancestors.set(id, new Set(parents.flatMap((parent) => [parent, ...(ancestors.get(parent) ?? [])])));
    }
    const tips = nodes.map(({ id }) => id).filter((id) => isTip(id));
    const expected = tips.map((id) => {
      const contained = tips.filter((tip) => ancestors.get(id)?.has(tip));
      return { id, parents: contained.filter((tip) => !contained.some((other) => ancestors.get(other)?.has(tip))) };
    });
    expect(onlyTips(nodes, ({ id }) => isTip(id))).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});
