// Only a reply that says "no findings", and nothing else, is a clean review.
import { expect, test } from "vitest";
import { readClaims } from "../../src/review/model/reply.ts";
import { findingsReply } from "../support/model-server.ts";
import { bugAt, reviewIn, stagedBug } from "./support.ts";

const NONE = findingsReply();
const ONE = findingsReply({ severity: "critical" });
const fenced = (json: string) => `\`\`\`json\n${json}\n\`\`\``;

test.for([
  `With none I would write ${fenced(NONE)} but there is one.</think>\n${ONE}`,
  `${NONE} is my first thought.</think>${ONE}`,
  `<thinking>The form is ${fenced(NONE)}</thinking>\n${fenced(ONE)}`,
  `[THINK]Hm.[/THINK]${ONE}`,
  `The tag </think> is parsed wrongly, so not ${fenced(NONE)}.\n</THINK>\n${ONE}`,
  findingsReply({ evidence: 'text.split("</think>")' }),
  `Hm.</think>${findingsReply({ description: `It drops </think>${NONE}` })}`,
  `${ONE.slice(0, -1)},"summary":"One bug."}`,
])("the finding in %j is read", (reply) => expect(readClaims(reply)).toMatchObject({ value: { length: 1 } }));

test.for([
  `One constant is added.\n</think>\n\n${NONE}`,
  `Here is the JSON:\n${fenced(NONE)}`,
  `I found no issues in this change.\n${fenced(NONE)}`,
  '{"findings":[],"summary":"The change looks fine.","error":null,"notes":[]}',
])("%j is clean", (reply) => expect(readClaims(reply)).toEqual({ value: [] }));

test.for([
  `I cannot review this code.\n${fenced(NONE)}`,
  `Je ne peux pas lire ce code.\n${fenced(NONE)}`,
  `${fenced(NONE)}\nBut line 3 has an SQL injection.`,
  `<thinking>The form is ${fenced(NONE)}`,
  `The form is ${fenced(NONE)}</think>`,
  `${fenced(NONE)}\n${fenced(ONE)}`,
  '{"findings":[],"error":"diff too long"}',
  '{"findings":[],"reviewed":false}',
  `{"findings":[],"result":${ONE}}`,
  `${ONE.slice(0, -1)},"findings":[]}`,
  `${findingsReply({ severity: "low" }).slice(0, -1)},"more":${ONE}}`,
])("%j is a fault", (reply) => expect(readClaims(reply)).toHaveProperty("fault"));

const CRITICAL = bugAt({ severity: "critical" });

test.for([
  ["a whole finding", { text: CRITICAL.slice(0, -2), stop: "truncated" }, NONE],
  ["the start of a finding", { text: CRITICAL.slice(0, 28), stop: "truncated" }, NONE],
  ["the gravest finding", { text: CRITICAL.slice(0, -2), stop: "truncated" }, bugAt({ severity: "low" })],
  ["a refusal", "I am unable to review this.", NONE],
  ["an error", '{"findings":[],"error":"too long"}', NONE],
] as const)("a repair that takes back %s degrades the review, and shows the first reply", async ([, first, repair]) => {
  const { repo } = await stagedBug(first, repair);
  const { content, meta } = await reviewIn(repo);
  expect(meta.degrade_reason).toBeDefined();
  expect(content).toBe(typeof first === "string" ? first : first.text);
});

test("a repair may turn prose that found nothing into an empty list", async () => {
  const { repo } = await stagedBug("I see nothing wrong with it.", NONE);
  expect((await reviewIn(repo)).meta).not.toHaveProperty("degrade_reason");
});
