import { expect, test } from "vitest";
import { inToolTerms } from "../../src/mcp/arguments.ts";
import { withCommandNote } from "../../src/support/command-note.ts";
import { describeError, UserError } from "../../src/support/errors.ts";
import { newRepo } from "../support/sandbox.ts";

test.for([
  { args: ["install"], says: "Did you mean install-hooks?" },
  { args: ["leaks", "app.js"], says: "To choose paths, use --file or --dir." },
  { args: ["review", "mian"], says: 'git knows no revision "mian".' },
  { args: ["review", "app.js"], says: "a path alone means its unstaged changes" },
])("a slip such as $args is put right", async ({ args, says }) => {
  expect((await newRepo().cli(args)).stderr).toContain(says);
});

test.for(["EFBIG", "EMFILE", "EIO", "MODULE_NOT_FOUND"])("%s is not called a bug", (code) => {
  expect(describeError(Object.assign(new Error("It failed."), { code }))).not.toContain("bug");
});

test("under npx, a hint that names the command says that there is none", () => {
  const env = { npm_command: "exec", PATH: "" };
  expect(withCommandNote("Run: commitbrief setup", env)).toContain("type npx");
  expect(withCommandNote("commitbrief needs git.", env)).toBe("commitbrief needs git.");
});

test("over MCP, hints name arguments, and leave commands as they are", () => {
  const error = new UserError("Too large.", { hint: "Lower --max-commits, or run `commitbrief review --dir src`." });
  expect(describeError(inToolTerms(error))).toContain('Lower "max_commits", or run `commitbrief review --dir src`.');
});
