import { describe, expect, test } from "vitest";
import { prePush } from "../../src/gate/push-hooks.ts";
import { filler, newRepoWithOrigin, type Place, Sandbox } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { blockNaming, clone, judgePush, loseObject, originOf, PASS, publish } from "./verdicts.ts";

/** A repository whose origin already has a secret, in old.js. */
function withPublishedSecret() {
  const repo = newRepoWithOrigin();
  repo.seed({ "old.js": leakLine() });
  publish(repo, "main");
  return repo;
}

const branchOff = (repo: Place, name: string) => repo.git("switch", "--quiet", "--create", name, "main");

describe("every new commit is judged", () => {
  test("one whose secret a later commit removes", async () => {
    const repo = newRepoWithOrigin();
    const id = repo.seed({ "db.js": leakLine() });
    repo.seed({ "db.js": null });
    expect(await judgePush(repo, "origin", "main")).toMatchObject(blockNaming(`--interactive ${id.slice(0, 10)}~`));
  });

  test.each(["sha1", "sha256"])("the root commit, with %s ids", async (format) => {
    const repo = new Sandbox().init("fresh", `--object-format=${format}`);
    const remote = repo.box.init("origin.git", "--bare", `--object-format=${format}`);
    repo.seed({ "db.js": leakLine() });
    repo.seed({ "app.js": filler(1) });
    expect(await judgePush(repo, remote.dir, "main")).toMatchObject(blockNaming("--interactive --root"));
  });

  test("on a branch that is not checked out, and not those of the one that is", async () => {
    const repo = newRepoWithOrigin();
    repo.seed({ "app.js": filler(11) });
    branchOff(repo, "topic");
    repo.seed({ "db.js": leakLine() });
    expect(await judgePush(repo, "origin", "main")).toMatchObject(PASS);
    repo.git("switch", "--quiet", "main");
    expect(await judgePush(repo, "origin", "topic")).toMatchObject(blockNaming("Switch to its branch"));
  });

  test("on each of several refs", async () => {
    const repo = newRepoWithOrigin();
    for (const name of ["a", "b", "c"]) {
      branchOff(repo, name);
      repo.seed({ [`${name}.js`]: name === "b" ? leakLine() : filler(1) });
    }
    expect(await judgePush(repo, "origin", "a", "b", "c")).toMatchObject(blockNaming("b.js:1"));
    expect(await judgePush(repo, "origin", "a", "c")).toMatchObject(PASS);
  });

  test("a merge, for the lines that no parent has", async () => {
    const repo = withPublishedSecret();
    repo.git("switch", "--quiet", "--create", "topic", "main~");
    repo.seed({ "topic.js": filler(1) });
    repo.git("merge", "--no-commit", "main");
    repo.seed({ "old.js": filler(1) + repo.read("old.js") });
    expect(await judgePush(repo, "origin", "topic")).toMatchObject(PASS);
    repo.stage({ "app.js": filler(10) + leakLine() });
    repo.git("commit", "--quiet", "--amend", "--no-edit");
    expect(await judgePush(repo, "origin", "topic")).toMatchObject(blockNaming("app.js:11"));
  });

  test("whatever a replace ref or a graft hides", async () => {
    const repo = newRepoWithOrigin();
    const base = repo.git("rev-parse", "HEAD");
    repo.seed({ "db.js": leakLine() });
    const tip = repo.seed({ "db.js": null });
    repo.git("replace", "--graft", tip, base);
    repo.write({ ".git/info/grafts": `${tip} ${base}\n` });
    expect(await judgePush(repo, "origin", "main")).toMatchObject(blockNaming("db.js:1"));
  });

  test("when what is pushed is spelled with spaces", async () => {
    const repo = newRepoWithOrigin();
    repo.seed({ "db.js": leakLine() }, "add the database");
    expect(await judgePush(repo, "origin", "HEAD^{/the database}:refs/heads/x")).toMatchObject(blockNaming("db.js:1"));
  });
});

describe("what this remote has is not", () => {
  test("a new branch answers for its own commits", async () => {
    const repo = withPublishedSecret();
    branchOff(repo, "topic");
    repo.seed({ "app.js": filler(11) });
    expect(await judgePush(repo, "origin", "topic")).toMatchObject(PASS);
    expect(await judgePush(repo, originOf(repo).dir, "topic")).toMatchObject(PASS);
    repo.seed({ "db.js": leakLine() });
    expect(await judgePush(repo, "origin", "HEAD:refs/heads/other")).toMatchObject(blockNaming("adds 1 secret"));
  });

  test("a deletion, and a tag on published history, send no commit", async () => {
    const repo = withPublishedSecret();
    publish(repo, "main:topic");
    repo.git("tag", "-m", "First release", "v1");
    expect(await judgePush(repo, "origin", ":topic", "v1")).toMatchObject(PASS);
  });

  test("a shallow clone does not answer for its first commit", async () => {
    const repo = clone(originOf(withPublishedSecret()), "shallow", "--depth=1");
    repo.seed({ "app.js": filler(11) });
    expect(await judgePush(repo, "origin", "main:topic")).toMatchObject(PASS);
  });

  test.each([
    ["another remote", ["config", "remote.origin/mirror.url"], "origin/mirror"],
    ["a push URL", ["remote", "set-url", "--push", "origin"], "origin"],
    ["a remote whose URL was changed", ["remote", "set-url", "origin"], "origin"],
  ])("%s does not have what origin had", async (_, change, remote) => {
    const repo = withPublishedSecret();
    publish(repo, "main:release");
    repo.git(...change, repo.box.init("public.git", "--bare").dir);
    expect(await judgePush(repo, remote, "main")).toMatchObject(blockNaming("old.js:1"));
  });

  test("a forced push over a tip that was never fetched", async () => {
    const repo = newRepoWithOrigin();
    const teammate = clone(originOf(repo), "teammate");
    teammate.seed({ "theirs.js": filler(1) });
    publish(teammate, "main");
    repo.seed({ "app.js": filler(11) });
    expect(await judgePush(repo, "--force", "origin", "main")).toMatchObject(PASS);
    repo.seed({ "db.js": leakLine() });
    expect(await judgePush(repo, "--force", "origin", "main")).toMatchObject(blockNaming("db.js:1"));
  });

  test("a secret that was purged from the remote cannot be pushed back", async () => {
    const repo = withPublishedSecret();
    repo.git("remote", "set-head", "origin", "main");
    originOf(repo).git("update-ref", "refs/heads/main", "main~");
    expect(await judgePush(repo, "origin", "main")).toMatchObject(blockNaming("old.js:1"));
  });
});

describe("what is published besides files", () => {
  test.each([
    ["a commit message", "commit message, line 1", (repo: Place, text: string) => repo.seed({ b: "b" }, `Use ${text}`)],
    [
      "a tag message",
      "message of tag v2, line 3",
      (repo: Place, text: string) => repo.git("tag", "-m", `Two\n\n${text}`, "v2"),
    ],
    [
      "an author",
      "--reset-author",
      (repo: Place, text: string) => repo.git("-c", `user.name=${text}`, "commit", "--allow-empty", "-m", "Empty"),
    ],
    ["a branch name", "the name of refs/heads/", (repo: Place, text: string) => repo.git("branch", `try/${text}`)],
    [
      "a tag inside a tag",
      "message of tag outer",
      (repo: Place, text: string) => {
        repo.git("tag", "-m", text, "inner");
        repo.git("tag", "-m", "Harmless", "outer", "inner");
        repo.git("tag", "--delete", "inner");
      },
    ],
    [
      "a tag of a blob",
      "refs/tags/key:1",
      (repo: Place, text: string) => {
        repo.stage({ "db.js": text });
        repo.git("tag", "-m", "Harmless", "key", repo.git("rev-parse", ":db.js"));
      },
    ],
    [
      "a tag of a tree",
      "deep/db.js:1",
      (repo: Place, text: string) => {
        repo.stage({ "deep/db.js": text });
        repo.git("tag", "snapshot", repo.git("write-tree"));
      },
    ],
  ])("%s", async (_, naming, plant) => {
    const repo = newRepoWithOrigin();
    const secret = fake.github();
    plant(repo, secret);
    const verdict = await judgePush(repo, "origin", "refs/heads/*", "refs/tags/*");
    expect(verdict).toMatchObject(blockNaming(naming));
    expect(repeatsSecret(verdict.message, secret)).toBe(false);
  });
});

describe("other callers", () => {
  const run = (repo: Place, env: object, input = "") =>
    prePush({ cwd: repo.dir, env: { ...repo.box.env, ...env } }, [], input);

  test("the pre-commit framework names the range in variables, or only the branch for a root commit", async () => {
    const repo = withPublishedSecret();
    const [from, to] = [repo.git("rev-parse", "HEAD"), repo.seed({ "db.js": leakLine() })];
    const branch = { PRE_COMMIT_LOCAL_BRANCH: "refs/heads/main", PRE_COMMIT_REMOTE_BRANCH: "refs/heads/main" };
    const range = { ...branch, PRE_COMMIT_REMOTE_NAME: "origin", PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to };
    expect(await run(repo, range)).toMatchObject(blockNaming("adds 1 secret"));
    expect(await run(repo, { ...branch, PRE_COMMIT_REMOTE_NAME: "empty" })).toMatchObject(
      blockNaming("adds 2 secrets"),
    );
  });

  test("no input is not called clean, and garbled input is a fault", async () => {
    const repo = newRepoWithOrigin();
    expect((await run(repo, {})).message).toContain("nothing was checked");
    await expect(run(repo, {}, "refs/heads/main 1234\n")).rejects.toThrow("Line 1 of the hook's input");
  });
});

test.each(["HEAD~:db.js", "HEAD~^{tree}", "HEAD~"])("without the object %s there is no verdict", async (lost) => {
  const repo = newRepoWithOrigin();
  const base = repo.git("rev-parse", "HEAD");
  repo.seed({ "db.js": leakLine() });
  const tip = repo.seed({ "db.js": null });
  loseObject(repo, lost);
  const input = `HEAD ${tip} refs/heads/main ${base}\n`;
  await expect(prePush({ cwd: repo.dir, env: repo.box.env }, ["origin"], input)).rejects.toMatchObject({
    name: "UserError",
  });
});

test("a tag on a commit that has to be rewritten is not sent back to that commit", async () => {
  const repo = newRepoWithOrigin();
  repo.seed({ "db.js": leakLine() });
  repo.git("tag", "--annotate", "v1", "-m", leakLine());
  const { message } = await judgePush(repo, "origin", "main", "v1");
  expect(message).toMatch(/git commit --amend\nA tag stays.*git tag --force --annotate v1 NEW_COMMIT/s);
});
