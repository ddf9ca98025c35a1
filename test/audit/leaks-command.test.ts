import { expect, test } from "vitest";
import { filler, newRepo } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";

test("exit code, text and JSON tell a clean repository from one with a secret", async () => {
  const repo = newRepo();
  expect(await repo.cli(["leaks"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 file and 1 commit"),
  });

  const secret = fake.aws();
  repo.seed({ "src/aws.js": `${filler(2)}const id = "${secret}";\n` });
  const [text, json] = [await repo.cli(["leaks", "--verbose"]), await repo.at("src").cli(["leaks", "--json"])];
  expect([text.status, json.status]).toEqual([1, 1]);
  expect(text.stdout).toContain("src/aws.js:3");
  const filled = expect.stringMatching(/\w/);
  expect(JSON.parse(json.stdout)).toMatchObject({
    schema: 1,
    content: "",
    summary: {},
    findings: [
      { file: "src/aws.js", line: 3, severity: filled, title: filled, description: filled, suggestion: filled },
    ],
    meta: { provider: "builtin", model: "secret-scan" },
  });
  expect(repeatsSecret(text.output + json.output, secret)).toBe(false);
  expect((await repo.cli(["leaks", "--fail-on", "none"])).status).toBe(0);
});

test("flags reach the audit", async () => {
  const repo = newRepo();
  repo.git("switch", "--quiet", "--create", "topic");
  repo.seed({ "topic.js": leakLine() });
  repo.git("switch", "--quiet", "main");
  repo.stage({ "src/a.js": leakLine(), "vendor/b.js": leakLine() });
  const files = async (args: string, from = repo) => {
    const { stdout } = await from.cli(["leaks", "--json", ...args.split(" ")]);
    return JSON.parse(stdout).findings.map(({ file }: { file: string }) => file);
  };
  expect(await files("--staged a.js", repo.at("src"))).toEqual(["src/a.js"]);
  expect(await files("--no-history --no-ignore --exclude-dir src")).toEqual(["vendor/b.js"]);
  expect(await files("--no-worktree --all")).toEqual(["topic.js"]);
  expect(await files("--no-worktree topic --author nobody")).toEqual([]);
  expect(await files("--update-baseline")).toEqual([]);
  expect(await files("--no-baseline")).toEqual(["src/a.js"]);
});

test("--patterns lists the built-in ones and the user's", async () => {
  const repo = newRepo();
  repo.write({ ".commitbriefrc.yml": "guard: { secret_patterns: [{ name: Badge number, regex: 'B-[0-9]{9}' }] }" });
  expect((await repo.cli(["leaks", "--patterns"])).stdout).toMatch(/GitHub.*Badge number/s);
});

test("an audit that cannot run exits 2 and prints no result", async () => {
  const repo = newRepo();
  const attempts = [
    "no-such-branch..HEAD",
    "--no-such-flag",
    "--no-history --no-worktree",
    "--no-history HEAD",
    "--staged --author dev",
    "--start-date 2026-02-30",
    "-- --output=written",
  ];
  for (const args of attempts)
    expect(await repo.cli(["leaks", ...args.split(" ")]), args).toMatchObject({ status: 2, stdout: "" });
  expect(repo.exists("written")).toBe(false);
  expect(await repo.box.home.cli(["leaks"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not in a git"),
  });
});

test("a tree that is large enough to share between threads is scanned to the last file", async () => {
  const repo = newRepo();
  const withSecret = (index: number) => index % 100 === 99;
  const files = Array.from({ length: 1500 }, (_, index) => [
    `src/${index}.js`,
    withSecret(index) ? leakLine() : filler(300),
  ]);
  repo.stage(Object.fromEntries(files));
  const { findings, meta } = JSON.parse((await repo.cli(["leaks", "--json", "--no-history"])).stdout);
  expect([findings.length, meta.coverage.files]).toEqual([15, 1501]);
});

test("a history that is large enough to share between threads is scanned to the last change", async () => {
  const repo = newRepo();
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const secrets = Array.from({ length: 26 }, () => leakLine());
  // Every hundredth file gets a secret with the first commit, and keeps it through the second.
  const commit = (tail: string) => {
    const content = (index: number) => (index % 100 === 0 ? secrets[index / 100] : "") + tail;
    const files = Array.from({ length: 2600 }, (_, index) => `M 644 inline ${index}.js\n${data(content(index))}`);
    return `commit refs/heads/long\ncommitter Dev <dev@example.com> 1 +0000\n${data("change")}${files.join("")}`;
  };
  expect(repo.run("git", ["fast-import", "--quiet"], { input: commit("a\n") + commit("b\n") }).status).toBe(0);
  const { findings, meta } = JSON.parse((await repo.cli(["leaks", "--no-worktree", "--json", "long"])).stdout);
  const first = repo.git("rev-parse", "long~");
  expect(findings).toMatchObject(secrets.map((_, index) => ({ commit: first, secret_number: index + 1 })));
  expect(meta.coverage).toEqual({ files: 2600, commits: 2 });
});
