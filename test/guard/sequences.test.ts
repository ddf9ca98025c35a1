// Random working days in a real repository. Whatever the order of edits, renames, staging, amends, rebases, reviews
// and pushes: a finding whose code and surroundings are untouched blocks, and a fix at or beside it does not.
import fc from "fast-check";
import { expect, test } from "vitest";
import { preCommit } from "../../src/gate/pre-commit.ts";
import { prePush } from "../../src/gate/push-hooks.ts";
import { reviewIn } from "../review/support.ts";
import { useModel } from "../support/model-server.ts";
import { filler, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { vigilant } from "./support.ts";

const GUARD = "guard();";
const SURROUNDINGS = 5;
const SEED = Number(process.env.SEQUENCES_SEED ?? 1);
const DAYS = Number(process.env.SEQUENCES ?? 8);

/** What each review is given, and the revision whose files it reads; "" is the index. */
const REVIEWS = [
  { args: ["--cached"], of: "" },
  { args: [], of: undefined },
  { args: ["HEAD"], of: undefined },
  { args: ["HEAD~1..HEAD"], of: "HEAD" },
  { args: ["origin/main..HEAD"], of: "HEAD" },
  { args: ["-w", "origin/main"], of: undefined },
];

/** A file's name is a letter, and then how often it has been renamed. */
const renames = (file: string) => Number(file.slice(1, -3));

function bugsIn(text: string) {
  const code = text.split("\n").filter(Boolean);
  return code.flatMap((bug, at) => {
    const around = code.slice(Math.max(0, at - SURROUNDINGS), at + SURROUNDINGS + 1).join("\n");
    return bug.includes("BUG") ? [{ bug, around, isGuarded: code[at - 1] === GUARD }] : [];
  });
}

class Day {
  readonly names = ["a0.js", "b0.js", "c0.js"];
  readonly reported: { file: string; around: string }[] = [];
  readonly seen = { blocked: 0, fixed: 0 };
  #count = 0;

  constructor(readonly repo: Place) {
    repo.seed({ "a0.js": filler(60, "a"), "b0.js": filler(60, "b") });
    repo.git("push", "--quiet", "origin", "main");
    // The third is new, so git can see no rename of it until it is committed.
    repo.stage({ "c0.js": filler(60, "c") });
  }

  edit(pick: number, change: (lines: string[], at: number) => void) {
    const file = this.names[pick % 3];
    const lines = this.repo.read(file).trimEnd().split("\n");
    // The first ten lines are left to the teammate, so that no rebase has a conflict.
    const free = [...lines.keys()].filter((at) => at >= 10 && lines.slice(0, at).findLast(Boolean) !== GUARD);
    change(lines, free[pick % free.length]);
    this.repo.write({ [file]: `${lines.join("\n")}\n` });
  }

  fix(pick: number, change: (lines: string[], at: number) => void) {
    this.edit(pick, (lines) => {
      const at = lines.findIndex((line, index) => line.includes("BUG") && lines[index - 1] !== GUARD);
      if (at !== -1) change(lines, at);
    });
  }

  read(revision: string | undefined, file: string) {
    return revision === undefined ? this.repo.read(file) : this.repo.git("show", `${revision}:${file}`);
  }

  readonly steps = {
    plant: (pick) => this.edit(pick, (lines, at) => lines.splice(at, 0, `run(BUG${this.#count++});`)),
    insert: (pick) => this.edit(pick, (lines, at) => lines.splice(at, 0, `other(${this.#count++});`)),
    blank: (pick) => this.edit(pick, (lines, at) => lines.splice(at, 0, "")),
    fixAt: (pick) => this.fix(pick, (lines, at) => lines.splice(at, 1, `safe(${this.#count++});`)),
    fixBeside: (pick) => this.fix(pick, (lines, at) => lines.splice(at, 0, GUARD)),
    rename: (pick) => {
      const from = this.names[pick % 3];
      this.names[pick % 3] = `${from[0]}${renames(from) + 1}.js`;
      this.repo.git("mv", from, this.names[pick % 3]);
    },
    stage: () => this.repo.git("add", "--all"),
    stageOneHunk: (pick) => this.repo.run("git", ["add", "--patch"], { input: `${"n\n".repeat(pick % 2)}y\nq\n` }),
    commit: () => this.repo.git("commit", "--quiet", "--allow-empty", "-m", "work"),
    amend: () => {
      const isPushed = this.repo.git("rev-list", "origin/main..HEAD") === "";
      this.repo.git("commit", "--quiet", "--allow-empty", "-m", "work", ...(isPushed ? [] : ["--amend"]));
    },
    rebase: () => {
      this.repo.git("commit", "--quiet", "--allow-empty", "--all", "-m", "work");
      this.repo.git("switch", "--quiet", "--detach", "origin/main");
      const file = this.repo.git("ls-files", "a[0-9]*");
      this.repo.seed({ [file]: `theirs(${this.#count++});\n${this.repo.read(file)}` });
      this.repo.git("push", "--quiet", "origin", "HEAD:main");
      this.repo.git("rebase", "--quiet", "origin/main", "main");
    },
    review: async (pick) => {
      const { args, of } = REVIEWS[pick % REVIEWS.length];
      const { findings } = await reviewIn(this.repo, { scope: { kind: "diff", args }, flaky: false });
      for (const { file, snippet } of findings) {
        const found = bugsIn(this.read(of, file)).find(({ bug }) => bug === snippet);
        if (found) this.reported.push({ file, around: found.around });
      }
    },
    push: async () => {
      if (!(await this.checkPush())) this.repo.git("push", "--quiet", "origin", "main");
    },
  };

  async checkCommit() {
    const { exitCode, message } = await preCommit(await this.repo.open(), []);
    this.check("", ["--cached"], exitCode, message);
  }

  async checkPush() {
    const [tip, base] = this.repo.git("rev-parse", "HEAD", "origin/main").split("\n");
    const input = `refs/heads/main ${tip} refs/heads/main ${base}\n`;
    const { exitCode, message } = await prePush(await this.repo.open(), ["origin"], input);
    this.check("HEAD", ["origin/main..HEAD"], exitCode, message);
    return exitCode;
  }

  check(revision: string, diff: string[], exitCode: number, message: string) {
    const files = this.repo.git("diff", "--name-only", "--diff-filter=d", ...diff).split("\n");
    const bugs = files
      .filter(Boolean)
      .flatMap((file) => bugsIn(this.read(revision, file)).map((bug) => ({ ...bug, file })));
    const untouched = bugs.filter(({ file, around }) =>
      this.reported.some((report) => report.around === around && renames(report.file) <= renames(file)),
    );
    // A block prints the code of each finding that causes it.
    const blamed = message.match(/run\(BUG\d+\);/g) ?? [];
    const unfixed = bugs.filter(({ isGuarded }) => !isGuarded).map(({ bug }) => bug);
    expect(blamed).toEqual(expect.arrayContaining(untouched.map(({ bug }) => bug)));
    expect(unfixed).toEqual(expect.arrayContaining(blamed));
    expect(exitCode).toBe(blamed.length > 0 ? 1 : 0);
    this.seen.blocked += untouched.length;
    this.seen.fixed += Number(message.includes("stale"));
  }
}

/** Reports what `vigilant` does, but for a line with a guard above it. */
const careful = ({ user }) => vigilant()({ user: user.replace(/(guard\(\);\n)\+\d+\| .*/g, "$1") });

const step = (...names: string[]) => fc.tuple(fc.constantFrom(...names), fc.nat(999));
const anyStep = fc.oneof(
  step("plant", "insert", "blank", "fixAt", "fixBeside", "rename"),
  step("stage", "stageOneHunk", "commit", "amend", "rebase", "review", "review", "push"),
);
const day = fc
  .tuple(fc.array(step("plant"), { minLength: 2, maxLength: 4 }), fc.array(anyStep, { minLength: 16, maxLength: 16 }))
  .map(([bugs, rest]) => [...bugs, ["review", 2] as const, ...rest, ["stage", 0] as const, ["commit", 0] as const]);

test("untouched findings block, and fixed ones do not", { timeout: DAYS * 60_000 }, async () => {
  const seen = { blocked: 0, fixed: 0 };
  const property = fc.asyncProperty(day, async (steps) => {
    const today = new Day(newRepoWithOrigin());
    await useModel(today.repo, careful);
    for (const [name, pick] of steps) {
      await today.steps[name](pick);
      if (/stage|rename|review/.test(name)) await today.checkCommit();
      if (/commit|amend|rebase|review/.test(name)) await today.checkPush();
    }
    seen.blocked += today.seen.blocked;
    seen.fixed += today.seen.fixed;
  });
  await fc.assert(property, { seed: SEED, numRuns: DAYS, endOnFailure: true });
  expect(Math.min(seen.blocked, seen.fixed)).toBeGreaterThan(0);
});
