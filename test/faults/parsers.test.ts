// Properties of the parsers that read what a model, a server or a person gives. FUZZ_RUNS=100000 runs them for longer.
import fc from "fast-check";
import { expect, test } from "vitest";
import { isSeverity } from "../../src/findings/severity.ts";
import { isDiffOption, parseDiffArguments } from "../../src/git/diff-arguments.ts";
import type { Repository } from "../../src/git/repository.ts";
import { readSuppliedPatch } from "../../src/review/diff/read-patches.ts";
import { isSkip } from "../../src/review/diff/skip.ts";
import { readClaims, readRefuted } from "../../src/review/model/reply.ts";
import { isUserError } from "../../src/support/errors.ts";
import { findingsReply } from "../support/model-server.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

const piecesOf = (...pieces: string[]) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 });
const awkward = piecesOf("```", "```json", "{", "}", '"', "\\", "\n", "é", "a b", '{"findings":[]}').map(
  (pieces) => `x${pieces.join("")}x`,
);
const wrapping = fc.constantFrom(
  ["", ""],
  ["\ufeff", "\r\n"],
  ["```json\n", "\n```"],
  ["Here:\r\n```\r\n", "\r\n```\r\nDone."],
);
const titles = fc.array(awkward, { minLength: 1, maxLength: 3 });
const replyWith = (texts: string[]) => findingsReply(...texts.map((title) => ({ title })));

test("a reply is read whole, however it is fenced and whatever its texts hold", () => {
  const property = fc.property(titles, wrapping, (texts, [before, after]) => {
    expect(readClaims(before + replyWith(texts) + after)).toMatchObject({ value: texts.map((title) => ({ title })) });
  });
  fc.assert(property, RUNS);
});

test("a reply that is cut short is a fault, never fewer findings", () => {
  const property = fc.property(titles, wrapping, fc.nat(), (texts, [before], cut) => {
    const reply = replyWith(texts);
    expect(readClaims(before + reply.slice(0, cut % reply.length))).toHaveProperty("fault");
  });
  fc.assert(property, RUNS);
});

test("any value in any field gives a sound claim or a fault", () => {
  const field = fc.constantFrom(
    "severity",
    "file",
    "line",
    "line_end",
    "rule_id",
    "title",
    "evidence",
    "id",
    "refuted",
  );
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("constructor", "__proto__", "HIGH", 1e300, "7-9"),
  );
  const property = fc.property(field, value, (name, given) => {
    const reading = readClaims(findingsReply({ [name]: given }));
    if ("fault" in reading) expect(reading.fault.reason).toBe("schema");
    else {
      const [{ severity, line, rule_id }] = reading.value;
      expect([isSeverity(severity), Number.isSafeInteger(line), /^\w+\.[\w-]+$/.test(rule_id)]).toEqual([
        true,
        true,
        true,
      ]);
    }
    const verdicts = readRefuted(JSON.stringify({ verdicts: [{ id: 1, refuted: false, [name]: given }] }));
    if ("value" in verdicts) expect(verdicts.value).toEqual(name === "refuted" && given === true ? [1] : []);
  });
  fc.assert(property, RUNS);
});

test("a garbled patch is read or set aside as not reviewed", () => {
  const lines = piecesOf(
    "@@ -1,2 +1,2 @@",
    "@@ -0,0 +1 @@",
    "@@ -9 +9,0 @@",
    "@@ -1 +99999999999 @@",
    "@@",
    "+a",
    "-b",
    " c",
    "",
    "\\ No newline",
  );
  const property = fc.property(lines, fc.constantFrom(undefined, "", "a\nc\n"), (diff, after) => {
    const read = readSuppliedPatch({ path: "a.js", status: "modified", diff: diff.join("\n"), after });
    if (isSkip(read)) return;
    for (const { kind, newLine, text } of read.hunks.flat()) {
      if (kind === "added") expect(read.after[newLine - 1]).toBe(text);
    }
  });
  fc.assert(property, RUNS);
});

test("only allow-listed options reach git diff", () => {
  const args = piecesOf(
    "--",
    "-",
    "-M",
    "-U3",
    "-w",
    "--output=x",
    "--no-index",
    "--cached",
    "-Sa",
    "HEAD",
    "a..b",
    "../x",
    "constructor",
  );
  const property = fc.property(args, (given) => {
    let parsed: ReturnType<typeof parseDiffArguments>;
    try {
      parsed = parseDiffArguments({ root: "/project", prefix: "" } as Repository, given);
    } catch (error) {
      return isUserError(error);
    }
    return parsed.options.every(isDiffOption) && parsed.operands.every((operand) => !/^(-|\.\.\/)/.test(operand));
  });
  fc.assert(property, RUNS);
});
