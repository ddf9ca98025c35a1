import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBlobs } from "../../src/git/blobs.ts";
import { commitChanges, parseRawDiff } from "../../src/git/changes.ts";
import { listCommits } from "../../src/git/commits.ts";
import { findOutgoing } from "../../src/git/outgoing.ts";
import { pushedBranches } from "../../src/git/pushed-branches.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";

async function changesOf(place: Parameters<typeof commitChanges>[0], commits: string[]) {
  const all = [];
  for await (const batch of commitChanges(place, commits)) all.push(...batch);
  return all;
}

test("any path is read back from a raw diff, and a cut diff is refused", () => {
  const name = fc.oneof(fc.string({ unit: "grapheme", minLength: 1 }), fc.constant(":100644 100644 a b R100"));
  const change = fc.record({ path: name, oldPath: fc.option(name, { nil: undefined }) });
  const property = fc.property(fc.array(change, { minLength: 1 }), fc.nat(), (changes, cut) => {
    const records = changes.map(
      ({ path, oldPath }) => `:100644 100755 aa bb ${oldPath ? `R90\0${oldPath}` : "M"}\0${path}\0`,
    );
    expect(parseRawDiff(records.join(""))).toMatchObject(
      changes.map((each) => ({ ...each, oldBlob: "aa", newBlob: "bb" })),
    );
    const [first] = records;
    expect(() => parseRawDiff(first.slice(0, 1 + (cut % (first.length - 1))))).toThrow("incomplete");
  });
  fc.assert(property, { seed: 1 });
});

test("changes stay with their commit across the edges of git's output", async () => {
  const repo = newRepo();
  const files = Array.from({ length: 700 }, (_, index) => `${"é".repeat(50)}/${index}`).sort();
  const many = repo.seed(Object.fromEntries(files.map((file) => [file, ""])));
  repo.git("commit", "--quiet", "--allow-empty", "-m", "nothing");
  const [empty, last] = [repo.git("rev-parse", "HEAD"), repo.seed({ "app.js": null })];
  const found = await changesOf(await repo.open(), [many, empty, last]);
  expect(found.map(({ commit, change }) => [commit, change.path])).toEqual([
    ...files.map((file) => [many, file]),
    [last, "app.js"],
  ]);
});

test("blobs are read whole at any size, and one over the limit is left out", async () => {
  const repo = newRepo();
  const contents = ["", "\n", filler(20_000), filler(40_000), "last"];
  repo.stage({ ...contents });
  const ids = contents.map((_, index) => repo.git("rev-parse", `:0:${index}`));
  const blobs = await readBlobs(await repo.open(), ids, contents[2].length);
  expect(ids.map((id) => blobs.get(id)?.toString())).toEqual(contents.with(3, undefined));
});

describe("git dying in mid-stream is a fault", () => {
  /** A place whose git prints the first bytes of the real answer, and then ends in the given way. */
  function withDyingGit(repo: Place, bytes: number, ending: string) {
    repo.box.root.script("dying/git", `PATH=\${PATH#*:}\nhead -n 1 | git "$@" | head -c ${bytes}\n${ending}`);
    return { cwd: repo.dir, env: { ...repo.box.env, PATH: `${repo.box.root.path("dying")}:${repo.box.env.PATH}` } };
  }

  test.each([0, 20, 60])("after %i bytes", async (bytes) => {
    const repo = newRepo();
    const [head, blob] = repo.git("rev-parse", "HEAD", "HEAD:app.js").split("\n");
    for (const ending of ["kill -9 $$", "exit 0"]) {
      await expect(readBlobs(withDyingGit(repo, bytes, ending), [blob])).rejects.toThrow("git cat-file failed");
      await expect(changesOf(withDyingGit(repo, bytes, ending), [head])).rejects.toThrow(/diff-tree failed|incomplete/);
    }
    await expect(listCommits(withDyingGit(repo, bytes, "kill -9 $$"), [], [head])).rejects.toThrow("killed");
  });
});

test("a push's net changes leave out its steps, and what it merged from the remote", async () => {
  const repo = newRepo();
  repo.git("switch", "--quiet", "--create", "topic");
  repo.seed({ "kept.js": "draft\n", "dropped.js": "draft\n" });
  repo.git("switch", "--quiet", "main");
  const published = repo.seed({ "theirs.js": "theirs\n" });
  repo.git("switch", "--quiet", "topic");
  repo.git("merge", "--quiet", "--no-edit", "main");
  const tip = repo.seed({ "kept.js": "final\n", "dropped.js": null });

  const repository = await repo.open();
  const net = async (has: string[]) =>
    (
      await pushedBranches(repository, await findOutgoing(repository, [{ ref: "refs/heads/topic", newId: tip }], has))
    ).flatMap(({ changes }) => changes);
  expect(await net([published])).toMatchObject([
    { path: "kept.js", oldBlob: undefined, newBlob: repo.git("rev-parse", ":kept.js") },
  ]);
  expect((await net([])).map(({ path }) => path)).toEqual(["app.js", "kept.js", "theirs.js"]);
  expect(await net([tip])).toEqual([]);
});
