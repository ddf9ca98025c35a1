import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { lookupsHold, runTool } from "../../src/review/context/tools.ts";
import { planCalls, readInputs } from "../../src/review/prepare.ts";
import { withRun } from "../../src/review/run.ts";
import { requestIn } from "../review/support.ts";
import { filler } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { caller, changedPrice, relatedIn } from "./support.ts";

async function viewOf(repo, request = {}) {
  const { parts } = await withRun(await requestIn(repo, request), async (run) =>
    planCalls(run, await readInputs(run), { mayAssume: true }),
  );
  const { view } = parts[0];
  return { view, call: (name: string, input: unknown, most?: number) => runTool(view, { name, input }, most) };
}

test("nothing is read but the tracked files that no rule excludes", async () => {
  const hidden = ["ignored.js", "vendor/lib.js", "private/a.js", "spec/b.js"];
  const repo = changedPrice({
    "cart.js": caller("cartTotal"),
    ".commitbriefignore": "ignored.js\n",
    ...Object.fromEntries(hidden.map((file) => [file, caller("HIDDEN")])),
  });
  repo.write({ "untracked.js": caller("HIDDEN"), "../outside.js": caller("HIDDEN"), "cart.js": caller("HIDDEN") });
  symlinkSync("../outside.js", repo.path("link.js"));
  repo.git("add", "link.js");
  const request = {
    scope: { kind: "diff", args: ["--cached", "--", ":!spec"] },
    paths: { files: ["price.js"], excludeDirs: ["private"] },
  };
  const related = await relatedIn(repo, request);
  expect(related).toContain("cartTotal");
  expect(related).not.toContain("HIDDEN");

  const { call } = await viewOf(repo, request);
  for (const path of [
    ...hidden,
    "untracked.js",
    "link.js",
    "../outside.js",
    "a/../../outside.js",
    repo.path("cart.js"),
    ".git/config",
  ]) {
    expect(await call("read_file", { path })).toMatchObject({ isError: true, files: [] });
  }
  expect((await call("search", { pattern: "HIDDEN" })).text).toBe("[No line matches.]");
  expect((await call("list_files", {})).text).toBe(".commitbriefignore\napp.js\ncart.js\nprice.js");
});

test("a secret outside the change is masked, and a search cannot spell it out", async () => {
  const [token, password] = [fake.github(), ["Zq8", "vLx2", "Tr9w", "Kp4"].join("")];
  const repo = changedPrice({
    "cart.js": caller("cartTotal").replace("  return", `  ${leakLine(token)}  log("${password}");\n  return`),
    "db.js": caller("connect").replace("  return", `  const password = "${password}";\n  return`),
  });
  const related = await relatedIn(repo);
  expect(related).toContain('log("[REDACTED]")');
  expect(repeatsSecret(related, token)).toBe(false);

  const { call } = await viewOf(repo, { context: "explore" });
  const read = await call("read_file", { path: "cart.js" });
  expect(repeatsSecret(read.text, token) || read.text.includes(password)).toBe(false);
  for (const guess of [token.slice(0, 8), password.slice(0, 4)]) {
    expect((await call("search", { pattern: guess })).text).toBe("[No line matches.]");
    const [right, wrong] = [`${guess}|REDACTED`, "zzzz|REDACTED"];
    expect((await call("search", { pattern: right })).text).toBe((await call("search", { pattern: wrong })).text);
  }
  expect(repeatsSecret(JSON.stringify(await call("read_file", { path: token })), token)).toBe(false);
});

test("results are bounded, and say how to go on", async () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`lib/part${index}.txt`, ""]));
  const { call } = await viewOf(
    changedPrice({ ...many, "long.js": filler(2000), "wide.js": `${"a".repeat(50_000)}!\n` }),
  );
  const piece = await call("read_file", { path: "./long.js", start_line: null });
  expect(piece.text.length).toBeLessThan(16_200);
  expect(piece.text).toMatch(/^1: .*\n[\s\S]*go on with start_line \d+\.\]$/);
  expect((await call("read_file", '{"path":"long.js","start_line":"7","end_line":8}')).text).toMatch(/^7: .*\n8: .*$/);
  expect((await call("search", { pattern: "value", path: "long.js" })).text).toMatch(
    /^long\.js:1: [\s\S]*There are more matches/,
  );
  expect((await call("search", { pattern: "^(a+)+$", path: "wide.js" })).text).toBe("[No line matches.]");
  expect((await call("read_file", { path: "wide.js" })).text.length).toBeLessThan(500);
  expect((await call("list_files", {}, 200)).text).toBe("app.js\nlib/\nlong.js\nprice.js\nwide.js");
});

test("a mistake is an error that the model can read", async () => {
  const { call } = await viewOf(changedPrice({ "lib/a.js": "one\n", "data.bin": new Uint8Array([0, 1]) }));
  for (const [name, input, says] of [
    ["run", {}, "no tool"],
    ["read_file", "{not json", 'needs a "path"'],
    ["read_file", { path: "lib" }, "is a folder"],
    ["read_file", { path: "data.bin" }, "not text"],
    ["read_file", { path: "lib/a.js", start_line: 9 }, "only 1 line"],
    ["read_file", { path: "lib/a.js", end_line: "last" }, "must be a line number"],
    ["search", { pattern: "total(" }, "not valid"],
    ["search", [], 'needs a "pattern"'],
    ["list_files", { path: "nowhere" }, "not among the files"],
  ]) {
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringContaining(says) });
  }
});

test("look-ups hold until a file that was read changes, or a search has a new hit", async () => {
  const repo = changedPrice({ "read.js": "one\n", "other.js": "two\n" });
  const { call } = await viewOf(repo);
  const results = [await call("read_file", { path: "read.js" }), await call("search", { pattern: "needle" })];
  const lookups = JSON.parse(JSON.stringify(results.map(({ lookup }) => lookup)));
  const holdsWith = async (files) => {
    repo.stage({ "read.js": "one\n", "other.js": "two\n", ...files });
    return lookupsHold((await viewOf(repo)).view, lookups);
  };
  expect(await holdsWith({ "other.js": "three\n" })).toBe(true);
  expect(await holdsWith({ "other.js": "needle\n" })).toBe(false);
  expect(await holdsWith({ "read.js": "four\n" })).toBe(false);
});
