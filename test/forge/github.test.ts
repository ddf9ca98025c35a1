import { describe, expect, test } from "vitest";
import { codeFingerprint } from "../../src/findings/fingerprint.ts";
import { findingsReply } from "../support/model-server.ts";
import { filler } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { ADDS_BUG, BUG, bug, openPull } from "./pull.ts";

test("posts one review: each finding on its side and line, or else in the body", async (context) => {
  const after = filler(60)
    .replace("const value9 = 9;", BUG)
    .replace("const value19 = 19;", "second();")
    .replace("const value49 = 49;\n", "");
  const reply = findingsReply(
    { title: "Added", line: 10, evidence: BUG },
    { title: "Two hunks", line: 11, line_end: 20, evidence: "const value10 = 10;" },
    { title: "Removed", line: 50, evidence: "const value49 = 49;" },
    { title: "Deleted", file: "old.js", line: 2, evidence: "const old1 = 1;" },
    { title: "Beyond the hunks", line: 2, evidence: "const value1 = 1;" },
    { title: "Invented", line: 10, evidence: "nothing like this();" },
  );
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  const base = { "app.js": crlf(filler(60)), "old.js": filler(3, "old") };
  const { forge: github, head, run } = await openPull(context, base, { "app.js": crlf(after), "old.js": null }, reply);
  const ran = await run();
  expect(ran, ran.output).toMatchObject({ status: 0 });
  expect(ran.stderr).toContain("Commented on acme/shop#7 (4 inline comments, 2 findings in the body)");
  expect(github.writes).toEqual(["POST pulls/7/reviews", "POST issues/7/comments"]);
  expect(github.reviews).toMatchObject([
    {
      commit_id: head,
      event: "COMMENT",
      body: expect.stringMatching(/Beyond the hunks.*Invented/s),
      comments: [
        { path: "app.js", side: "RIGHT", line: 10, body: expect.stringContaining("Added") },
        { path: "app.js", side: "RIGHT", start_line: 11, line: 13 },
        { path: "app.js", side: "LEFT", line: 50 },
        { path: "old.js", side: "LEFT", line: 2 },
      ],
    },
  ]);
});

test("a later run posts only what is new, whatever markers others have written", async (context) => {
  const { origin, forge: github, model, run } = await openPull(context, {}, ADDS_BUG, findingsReply(bug()));
  const fingerprint = codeFingerprint("list.js", "correctness.logic-error", BUG);
  const forged = { body: `<!-- commitbrief 1 outcome=00 findings=${fingerprint} -->`, user: { login: "contributor" } };
  github.reviews.push(...Array(101).fill({ ...forged, state: "COMMENTED", html_url: "" }));
  await run();
  expect(github.reviews[101]?.body).toContain(`findings=${fingerprint} `);
  expect(github.reviews[101]?.comments).toHaveLength(1);

  model.reply(findingsReply(bug({ title: "In other words" })));
  expect((await run("--no-cache")).stderr).toContain("Nothing new to post");
  origin.seed({ "list.js": `another();\n${BUG}\n` });
  model.reply(findingsReply(bug({ line: 2 }), bug({ evidence: "another();" })));
  await run("--request-changes-on", "high");
  expect(github.reviews.slice(102)).toMatchObject([{ event: "REQUEST_CHANGES", comments: [{ line: 1 }] }]);
});

describe("the stance", () => {
  test("is a comment when the pull request excuses a secret itself, even in an ignored file", async (context) => {
    const change = { ...ADDS_BUG, "vendor/keys.js": `// commitbrief-ignore: harmless\n${leakLine()}` };
    const { forge: github, run } = await openPull(context, {}, change);
    await run();
    expect(github).toMatchObject({ reviews: [], summary: expect.stringContaining("1 finding suppressed") });
  });

  test("is a comment on one's own pull request", async (context) => {
    const { forge: github, run } = await openPull(context, {}, ADDS_BUG, findingsReply(bug()));
    github.author = github.viewer;
    expect((await run("--request-changes-on", "high", "--fail-on", "high")).status).toBe(1);
    expect(github).toMatchObject({
      reviews: [{ event: "COMMENT" }],
      summary: expect.stringContaining("Changes are needed"),
    });
  });

  test("is a comment, once, for an app that may not approve", async (context) => {
    const { forge: github, run } = await openPull(context, {}, ADDS_BUG);
    github.viewer = "github-actions[bot]";
    expect([(await run()).status, (await run()).status]).toEqual([0, 0]);
    expect(github).toMatchObject({
      writes: ["POST issues/7/comments"],
      summary: expect.stringContaining("not permitted"),
    });
  });

  test("of an app is dismissed after the fix, or else is said to stand", async (context) => {
    const { origin, forge: github, model, run } = await openPull(context, {}, ADDS_BUG, findingsReply(bug()));
    github.viewer = "github-actions[bot]";
    await run("--request-changes-on", "high");
    origin.seed({ "list.js": "fixed();\n" });
    model.reply(findingsReply());
    github.intercept = (request) => (request.endsWith("dismissals") ? [403, { message: "Not allowed" }] : undefined);
    expect((await run("--request-changes-on", "high")).stderr).toContain("request for changes still stands");
    expect(github).toMatchObject({ stance: "changes requested", threads: [{ resolved: true }] });

    github.intercept = () => undefined;
    await run("--request-changes-on", "high");
    expect(github.reviews[0]?.state).toBe("DISMISSED");
    expect(github.summary).not.toContain("still stands");
  });
});

test("a secret is reported in the body, never repeated and never approved", async (context) => {
  const secret = fake.github();
  const change = {
    "list.js": `${leakLine(secret)}${BUG}\n`,
    "dist/bundle.js": leakLine(secret) + filler(3000),
    "late-nul.js": `${leakLine(secret) + filler(500)}\0\n`,
  };
  const {
    forge: github,
    model,
    run,
  } = await openPull(context, {}, change, findingsReply(bug({ line: 2, severity: "info" })));
  const stopped = await run("--json");
  expect([stopped.status, model.requests]).toEqual([1, []]);
  expect(github.reviews[0]?.body).toMatch(
    /Not reviewed, since it adds a secret.*dist\/bundle.js:1.*late-nul.js:1.*list.js:1/s,
  );

  const masked = await run("--allow-secrets", "--verbose");
  expect([masked.status, model.requests.length]).toEqual([0, 1]);
  expect(github.reviews).toMatchObject(Array(2).fill({ event: "COMMENT", comments: [] }));
  expect(repeatsSecret(JSON.stringify([stopped, masked, github.texts, model.requests]), secret)).toBe(false);
});

describe("when the branch moves", () => {
  test("while its files are listed, they are listed again", async (context) => {
    const { origin, forge: github, run } = await openPull(context, {}, ADDS_BUG, findingsReply(bug({ line: 2 })));
    let newHead = "";
    github.intercept = (request) => {
      if (request.endsWith("files")) newHead ||= origin.seed({ "list.js": `first();\n${BUG}\n` });
    };
    await run();
    expect(github.reviews).toMatchObject([{ commit_id: newHead, comments: [{ line: 2 }] }]);
  });
});

test("when GitHub refuses the comments, they go in the body", async (context) => {
  const { forge: github, model, run } = await openPull(context, {}, ADDS_BUG);
  model.reply(() => {
    github.limits.patchLines = 0;
    return findingsReply(bug());
  });
  expect((await run()).status).toBe(0);
  expect(github.reviews).toMatchObject([{ comments: [], body: expect.stringContaining("list.js:1") }]);
});

test("a finding that version 0.1 posted is not repeated", async (context) => {
  const { head, forge: github, run } = await openPull(context, {}, ADDS_BUG, findingsReply(bug()));
  const fingerprint = codeFingerprint("list.js", "correctness.logic-error", BUG);
  const body = `<!-- commitbrief 1 outcome=0123456789abcdef findings=${fingerprint} -->\n\n**commitbrief: 1 finding**`;
  github.reviews.push({
    id: 1,
    commit_id: head,
    event: "COMMENT",
    state: "COMMENTED",
    body,
    comments: [],
    user: { login: "reviewer" },
  });
  expect((await run()).stderr).toContain("1 reported earlier");
  expect(github.writes).toEqual(["POST issues/7/comments"]);
});
