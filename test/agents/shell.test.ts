// Shell commands, judged without running them.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectScript } from "../../src/agents/shell/inspect-script.ts";
import { inspectWrites } from "../../src/agents/writes/inspect-writes.ts";
import { shellWord } from "../../src/support/shell.ts";
import { newRepo } from "../support/sandbox.ts";

const ALIASES = { ci: "commit -v", yolo: "commit --no-verify", up: "!git add . && git push", st: "status" };

async function verdict(script: string) {
  const { concerns, writes } = inspectScript(script, { cwd: "/nowhere/project", env: {} }, (name) => ALIASES[name]);
  const pathsOnly = writes.map((write) => ({ ...write, text: "" }));
  return [...concerns, ...(await inspectWrites(pathsOnly, {}))][0]?.kind ?? "pass";
}

test.for(["skips-hooks", "excuses-finding", "pass"])("the scripts in %s.txt", async (expected) => {
  // A line that begins with a tab continues the script above it.
  const text = fs.readFileSync(new URL(`scripts/${expected}.txt`, import.meta.url), "utf8");
  const list = text
    .trim()
    .split(/\n(?!\t)/)
    .map((script) => script.replaceAll("\n\t", "\n"));
  const verdicts = await Promise.all(list.map(async (script) => [script, await verdict(script)]));
  expect(verdicts.filter(([, got]) => got !== expected)).toEqual([]);
});

test("for any options, a commit is stopped exactly when git would skip the hook", async () => {
  const repo = newRepo();
  repo.script(".git/hooks/pre-commit", "echo HOOK");
  const words = ["-n", "-qn", "-nq", "-m", "-qm", "-mn", "-nm", "-uno", "--no-veri", "--verify", "--mes", "-s", "--"];
  const lines = fc.sample(fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }), {
    seed: 7,
    numRuns: 80,
  });
  let compared = 0;
  for (const options of lines) {
    const args = ["commit", "--allow-empty", "-m", "x", ...options];
    const { status, output } = repo.run("git", args);
    if (status !== 0) continue;
    compared += 1;
    expect([options, await verdict(`git ${args.join(" ")}`)]).toEqual([
      options,
      output.includes("HOOK") ? "pass" : "skips-hooks",
    ]);
  }
  expect(compared).toBeGreaterThan(40);
});

test("no commit message changes the verdict", async () => {
  const pieces = fc.constantFrom("--no-verify", " -n ", "'", '"', "\n", ";", "$(", "`", "#", "\\", "git commit");
  const messages = fc.array(pieces, { minLength: 1 }).map((parts) => shellWord(parts.join("")));
  const property = fc.asyncProperty(messages, async (message) => {
    expect(await verdict(`sh -c ${shellWord(`git commit -m ${message}`)}`)).toBe("pass");
    expect(await verdict(`git commit -m ${message} -n`)).toBe("skips-hooks");
  });
  await fc.assert(property, { seed: 7 });
});

test("a script that multiplies its work is given up on", async () => {
  const loops = `${"for a in 1 2 3 4 5 6 7 8 9; do ".repeat(12)}ls${"; done".repeat(12)}`;
  await expect(verdict(loops)).rejects.toThrow("too long to follow");
  await expect(verdict(`${"env ".repeat(40)}ls`)).rejects.toThrow("nested more than");
});
