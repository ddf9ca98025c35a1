import fc from "fast-check";
import { expect, test } from "vitest";
import { renderHunk } from "../../src/review/diff/render.ts";
import { checkEvidence } from "../../src/review/model/evidence.ts";
import { type Claim, readClaims, readRefuted } from "../../src/review/model/reply.ts";
import { findingsReply } from "../support/model-server.ts";
import { patchOf } from "./support.ts";

const BEFORE = ["function pay(user) {", "  assertOwner(user);", "  const fee = 1;", "  return send(fee);", "}"];
const AFTER = [
  "function pay(user) {",
  "  const fee = 1;",
  "  if (user.credit <= fee) {",
  "    log(`low: ${user}`);",
  "    42 + bonus(...rest);",
  "  }",
  "  return send(fee);",
  "}",
];
const PATCHES = [patchOf(BEFORE, AFTER, "src/pay.js"), patchOf([], ["open(path, 'w')", "close()"], "lib/io.py")];

function place(claim: Partial<Claim>, patches = PATCHES) {
  const { value } = readClaims(findingsReply({ file: "src/pay.js", line: 3, ...claim })) as { value: Claim[] };
  return checkEvidence(value, patches)[0].finding;
}

test.for([
  ["as it is", "if (user.credit <= fee) {"],
  ["in part", "credit <= fee"],
  ["with other white space", "if(user.credit\t<=fee){"],
  ["with our prefix", "+3|   if (user.credit <= fee) {"],
  ["with a number and a colon", "3: if (user.credit <= fee) {"],
  ["with a number and a sign", "  3 + | if (user.credit <= fee) {"],
  ["with a sign", "+  if (user.credit <= fee) {"],
  ["in backticks", "`if (user.credit <= fee) {`"],
  ["in a fence", "```js\nif (user.credit <= fee) {\n```"],
  ["joined with the next line", "if (user.credit <= fee) { log(`low: ${user}`);"],
  ["over two numbered lines", "+3| if (user.credit <= fee) {\r\n+4| log(`low: ${user}`);"],
  ["with a line left out", "if (user.credit <= fee) {\n42 + bonus(...rest);"],
  ["with an ellipsis", "if (user.credit <= fee) { ... return send(fee);"],
])("a quote %s moves the finding to its line", ([, evidence]) => {
  expect(place({ evidence, line: 80 })).toMatchObject({ severity: "high", file: "src/pay.js", line: 3 });
});

test("code that looks like a prefix is still code", () => {
  expect(place({ evidence: "42 + bonus(...rest);" }).line).toBe(5);
});

test("a finding keeps a line that lies within its quote, and the nearest of equal lines wins", () => {
  expect(place({ evidence: AFTER.slice(1, 4).join("\n"), line: 3 }).line).toBe(3);
  const twice = [patchOf([], ["retry();", "a();", "b();", "c();", "retry();"], "src/pay.js")];
  expect(place({ evidence: "retry();", line: 4 }, twice).line).toBe(5);
});

test("a removed line is evidence, and points at the line that stands there now", () => {
  expect(place({ evidence: "-| assertOwner(user);" })).toMatchObject({ line: 2, snippet: "-   assertOwner(user);" });
  expect(place({ evidence: "assertOwner(user);" }, [patchOf(BEFORE, [], "src/pay.js")]).line).toBe(2);
});

test.for(["b/src/pay.js", "./src/pay.js", "pay.js", "src\\pay.js", "lib/io.py", "invented.js"])(
  "a finding that names %s reaches the file that holds its quote",
  (file) => expect(place({ file, evidence: "user.credit <= fee" })).toMatchObject({ file: "src/pay.js", line: 3 }),
);

test.for([
  ["invented code", "if (user.credit < fee) {"],
  ["half-invented code", "const fee = 1;\nchargeTwice(fee);"],
  ["lines in the wrong order", "return send(fee);\nconst fee = 1;"],
  ["nothing", ""],
  ["a bare prefix", "+3|"],
  ["punctuation from another line", "}"],
  ["a numbered bit of punctuation", "+3| }"],
  ["a short word from another file", "close()"],
])("a finding that quotes %s is demoted", ([, evidence]) => {
  expect(place({ evidence })).toMatchObject({ severity: "info", unverified: true, line: 3 });
});

test("the fingerprint follows the code, not its place or the wording", () => {
  const evidence = "user.credit <= fee";
  const moved = [patchOf([], ["// new", "", ...AFTER.map((line) => `  ${line}`)], "src/pay.js")];
  const { fingerprint } = place({ evidence });
  expect(place({ evidence: AFTER[2], title: "Other words" }, moved).fingerprint).toBe(fingerprint);
  expect(place({ evidence: "return send(fee);" }).fingerprint).not.toBe(fingerprint);
});

test("any line is found where it is when it is quoted as the prompt shows it", () => {
  const code = fc.string({ unit: "grapheme-ascii", maxLength: 30 }).map((text) => `${text}x`);
  fc.assert(
    fc.property(fc.array(code, { minLength: 1, maxLength: 12 }), fc.nat(), (lines, pick) => {
      const patch = patchOf([], lines, "src/pay.js");
      const line = patch.hunks[0][pick % lines.length];
      const finding = place({ evidence: renderHunk(patch, [line]), line: line.newLine }, [patch]);
      expect([finding.line, finding.unverified]).toEqual([line.newLine, undefined]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const ONE = findingsReply({ description: "Use a ``` fence" });

test.for([ONE, `\`\`\`json\n${ONE}\n\`\`\``, `Here it is:\r\n\`\`\`\r\n${ONE}\r\n\`\`\`\r\nDone.`, `\ufeff${ONE}`])(
  "reply %# is read with no repair",
  (reply) => expect(readClaims(reply)).toMatchObject({ value: [{ description: "Use a ``` fence" }] }),
);

test("letter case, numbers in quotes and unknown rules are made good", () => {
  expect(readClaims(findingsReply({ severity: "High", line: "7", line_end: null, rule_id: "sec.new" }))).toMatchObject({
    value: [{ severity: "high", line: 7, line_end: 0, rule_id: "general.other" }],
  });
});

test.for([
  [" \n", "empty"],
  ["No problems.", "prose"],
  ['The file says {"findings": []}, and I agree.', "prose"],
  [ONE.slice(0, 60), "malformed-json"],
  [`\`\`\`json\n${ONE.slice(0, 60)}`, "malformed-json"],
  ["[]", "schema"],
  ['{"issues": []}', "schema"],
  ['{"findings": null}', "schema"],
  [findingsReply({}, { severity: "severe" }), "schema"],
  [findingsReply({ title: "" }), "schema"],
])("%j is %s", ([reply, reason]) => expect(readClaims(reply)).toMatchObject({ fault: { reason } }));

test("no reply makes a reader throw", () => {
  const field = fc.constantFrom("severity", "file", "title", "line", "id", "refuted", "evidence");
  const items = fc.array(fc.dictionary(field, fc.oneof(fc.constant("high"), fc.jsonValue())));
  const reply = fc.oneof(
    fc.string(),
    fc.json(),
    items.map((list) => JSON.stringify({ findings: list, verdicts: list })),
  );
  fc.assert(
    fc.property(reply, (text) =>
      [readClaims(text), readRefuted(text)].every((read) => "value" in read || "fault" in read),
    ),
    { seed: 1, numRuns: 300 },
  );
});
