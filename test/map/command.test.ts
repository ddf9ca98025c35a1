import { expect, test } from "vitest";
import { useModel } from "../support/model-server.ts";
import { newRepo, type Place, Sandbox } from "../support/sandbox.ts";
import { readEdges } from "./graphs.ts";

/** Two authors, a merged branch, an open one and a tag. Commit N is made on the Nth of January. */
function teamRepo() {
  const repo = new Sandbox().init("project");
  let day = 0;
  const next = (author: string) => {
    const date = `2026-01-${String(++day).padStart(2, "0")}T12:00:00Z`;
    Object.assign(repo.box.env, { GIT_AUTHOR_NAME: author, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  };
  const change = (author: string, file: string, message: string) => {
    next(author);
    repo.seed({ [file]: `const day = ${day};\n` }, message);
  };
  change("Ada", "src/app.js", "Start");
  repo.git("tag", "-a", "v1", "-m", "First");
  repo.git("switch", "-qc", "search");
  change("Bo", "src/search.js", "Add an index");
  repo.git("switch", "-q", "main");
  change("Ada", "docs/guide.js", "Write the guide");
  next("Ada");
  repo.git("merge", "-q", "--no-commit", "--no-ff", "search");
  repo.seed({ "src/glue.js": "const glue = 1;\n" }, "Merge");
  repo.git("switch", "-qc", "payments");
  change("Bo", "src/pay.js", "Take cards");
  repo.git("switch", "-q", "main");
  change("Bo", "src/app.js", "Fix the start");
  return repo;
}

async function map(repo: Place, ...args: string[]) {
  const { status, stdout, stderr } = await repo.cli(["map", ...args]);
  expect(status, stderr).toBe(0);
  const rows = [...stdout.matchAll(/^(.*?)([0-9a-f]{8}) +\S+ (.*)$/gm)].map(([, graph = "", id = "", words]) => ({
    graph,
    id,
    words,
  }));
  return { stdout, stderr, rows, picture: rows.map(({ graph, words }) => graph + words) };
}

test("draws lanes, refs, authors and subjects", async () => {
  const repo = teamRepo();
  repo.git("update-ref", "refs/remotes/origin/main", "main");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  const { picture, rows, stdout } = await map(repo, "--all");
  expect(picture).toEqual([
    "●     Bo   (HEAD -> main, origin/main) Fix the start",
    "│ ●   Bo   (payments) Take cards",
    "●─┴─╮ Ada  Merge",
    "●   │ Ada  Write the guide",
    "│   ● Bo   (search) Add an index",
    "●───╯ Ada  (tag: v1) Start",
  ]);
  expect(stdout).toMatch(/\n\n● 6 commits\n$/);

  const lines = repo
    .git("log", "--all", "--format=%h %p", "--abbrev=8")
    .split("\n")
    .map((line) => line.trim().split(" "));
  const edges = lines.flatMap(([id, ...parents]) => parents.map((parent) => `${id}>${parent}`));
  expect(
    readEdges(
      rows.map(({ graph }) => graph),
      rows.map(({ id }) => id),
    ),
  ).toEqual(edges.sort());
});

test("marks exactly the commits that a review sends to the model", async () => {
  const repo = teamRepo();
  const model = await useModel(repo, { text: '{"findings":[]}' });
  const cases: [string[], number, string?][] = [
    [["--author", "ADA"], 2],
    [["--author", "ada", "--merges"], 3],
    [["--text", "payments"], 1],
    [["--start-date", "2026-01-02", "--end-date", "2026-01-03"], 2],
    [["--committer", "dev@", "--max-commits", "2"], 2],
    [["--max-commits", "2", "--dir", "src"], 1],
    [["--author", "bo", "--exclude-file", "app.js"], 1, "src"],
    [["v1..payments", "--author", "bo"], 2],
  ];
  for (const [flags, count, folder = "."] of cases) {
    const asked = model.requests.length;
    const [{ rows }, review] = await Promise.all([
      map(repo.at(folder), ...flags),
      repo.at(folder).cli(["review", "--no-cache", ...flags]),
    ]);
    expect(review.status, review.output).toBe(0);
    const sent = model.requests.slice(asked).flatMap(({ user }) => user.match(/(?<=, commit )[0-9a-f]{8}/g) ?? []);
    const marked = rows.filter(({ graph }) => graph.includes("●")).map(({ id }) => id);
    expect(new Set(marked), flags.join(" ")).toEqual(new Set(sent));
    expect(marked, flags.join(" ")).toHaveLength(count);
  }
});

test("keeps what does not match as context, down to the oldest match", async () => {
  const repo = teamRepo();
  const { picture, stdout } = await map(repo, "--author", "ada", "--max-commits", "1");
  expect(picture).toEqual(["○   Bo   (HEAD -> main) Fix the start", "○─╮ Ada  Merge", "● │ Ada  Write the guide"]);
  expect(stdout).toContain("● 1 matching   ○ 2 context\nOlder matches are left out");
  expect((await map(repo, "--author", "nobody")).stdout).toContain("● 0 matching   ○ 5 context");
});

test("a range has no lane to what is outside it", async () => {
  const { picture } = await map(teamRepo(), "search..payments");
  expect(picture).toEqual(["● Bo   (payments) Take cards", "● Ada  Merge", "● Ada  Write the guide"]);
});

test("says so when a review would read the range in another way", async () => {
  const repo = teamRepo();
  expect((await map(repo, "search", "--author", "bo")).stderr).toMatch(/map search\.\.HEAD\n$/);
  expect((await map(repo, "search")).stderr).toBe("");
});

test("--branches draws the tips alone, and with --all the remote ones", async () => {
  const repo = teamRepo();
  repo.git("update-ref", "refs/remotes/origin/main", "v1^{}");
  const local = [
    "●   Bo  (HEAD -> main) Fix the start",
    "│ ● Bo  (payments) Take cards",
    "●─╯ Bo  (search) Add an index",
  ];
  expect((await map(repo, "--branches")).picture).toEqual(local);
  expect((await map(repo, "--branches", "--all")).picture.at(3)).toBe("●   Ada  (origin/main, tag: v1) Start");
  const limited = await map(repo, "--branches", "--max-commits", "2", "--text", "cards");
  expect(limited.stdout).toContain("● 1 matching   ○ 1 context\nOlder tips are left out");
});

test("works with no commit, a detached HEAD, a bare repository and a shallow clone", async () => {
  const repo = teamRepo();
  expect((await map(repo.box.init("empty"))).stdout).toBe("No commits.\n");
  repo.git("clone", "-q", "--bare", "--depth=1", `file://${repo.dir}`, "../shallow.git");
  const shallow = await map(repo.at("../shallow.git"));
  expect(shallow.rows).toHaveLength(1);
  expect(shallow.stderr).toContain("git fetch --unshallow");
  repo.git("switch", "-q", "--detach", "v1");
  expect((await map(repo)).picture).toEqual(["● Ada  (HEAD, tag: v1) Start"]);
});

test("masks the project's own patterns, and cuts to COLUMNS", async () => {
  const repo = newRepo();
  const config = { guard: { secret_patterns: [{ name: "Internal", regex: "INT-[0-9]{10}" }] } };
  repo.seed({ ".commitbriefrc.json": JSON.stringify(config) }, "Use INT-4096817253 until the vault is ready");
  const { stdout } = await repo.cli(["map", "HEAD^!"], { env: { COLUMNS: "50" } });
  expect(stdout).toMatch(/^● \w{8} now Dev {2}\(HEAD -> main\) Use \[REDACTED\]…\n/);
});

test.for([
  [["--json"], "cannot honour --json"],
  [["--fail-on", "high"], "cannot honour --fail-on"],
  [["--min-severity=low"], "cannot honour --min-severity"],
  [["--start-date", "yesterday"], "is not a date"],
  [["no-such-branch"], "no-such-branch"],
  [["--", "--output=file"], "--output=file"],
] as const)("refuses %s", async ([args, reason]) => {
  const repo = newRepo();
  expect(await repo.cli(["map", ...args])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(reason),
  });
  expect(repo.exists("file")).toBe(false);
});
