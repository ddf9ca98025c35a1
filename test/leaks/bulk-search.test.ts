import fc from "fast-check";
import { expect, test } from "vitest";
import { runsByExpression, runsByGroups } from "../../src/leaks/finders/runs.ts";
import { searchByExpression, searchByFilter } from "../../src/leaks/finders/word-search.ts";
import { passageOf } from "../../src/leaks/passage.ts";
import { placeOf } from "../../src/leaks/place.ts";

const WORDS = ["key", "pass", " -p", "://", "_pw", "login("];
const anyByte = fc.integer({ min: 0, max: 255 }).map((code) => String.fromCharCode(code));
const piece = fc.oneof(anyByte, fc.constantFrom(...WORDS, "KEY", "Pas", "abcdefgh12345"));

test.each([
  ["words", searchByExpression(WORDS), searchByFilter(WORDS)],
  ["runs", runsByExpression, runsByGroups],
])("both ways to search find the same %s", (_, cold, hot) => {
  const property = fc.property(
    fc.array(piece, { maxLength: 60, size: "max" }),
    fc.nat(9),
    fc.nat(40),
    (pieces, from, rest) => {
      const passage = passageOf(Buffer.from(pieces.join(""), "latin1"), placeOf(""));
      const [first, second] = [cold, hot].map((search) => {
        const found = [];
        search(passage, from, passage.to - 2 - rest, (...facts) => found.push(facts));
        return found;
      });
      expect(second).toEqual(first);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
