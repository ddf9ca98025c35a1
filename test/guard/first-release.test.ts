// What version 0.1.0 left in a clone keeps working. fixtures/version-0.1.0 holds the files as that version wrote them
// for the change below; only the two paths in the launcher are replaced.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../src/config/resolve.ts";
import { shellWord } from "../../src/support/shell.ts";
import { reviewIn } from "../review/support.ts";
import { useModel } from "../support/model-server.ts";
import { CLI, filler, newRepoWithOrigin, type Place, PROJECT } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { judged, storedIn } from "./support.ts";

const FIXTURE = path.join(PROJECT, "fixtures/version-0.1.0");
const LAUNCHER = ".git/commitbrief/bin/commitbrief";
const REVIEWED = filler(30).replace("const value20", "run(BUG);\n$&");
const commit = (repo: Place) => repo.run("git", ["commit", "-m", "change"]);
const places = (findings) => findings.map(({ file, line }) => `${file}:${line}`).sort();

function oldClone(app = REVIEWED) {
  const repo = newRepoWithOrigin();
  repo.seed({
    "app.js": filler(30),
    "old.js": filler(30, "old"),
    "auth.js": "checkAuth(KEEP);\n",
    ".commitbriefrc.yml": "review:\n  sandbox_command: [node, --test]\n",
  });
  repo.git("push", "--quiet", "origin", "main");
  repo.stage({ "app.js": app, "old.js": `${filler(30, "old")}accepted(BUG);\n`, "auth.js": null });
  fs.cpSync(path.join(FIXTURE, "git"), repo.path(".git"), { recursive: true });
  fs.cpSync(path.join(FIXTURE, "baseline.json"), repo.path(".commitbrief/baseline.json"));
  const launcher = repo.read(LAUNCHER).replace("@node@", shellWord(process.execPath));
  repo.write({ [LAUNCHER]: launcher.replace("@installation@", shellWord(path.dirname(CLI))) }, 0o755);
  return repo;
}

test("its hooks enforce its findings, less its baseline, and stop a secret", () => {
  const repo = oldClone();
  expect(commit(repo).output).toMatch(/app\.js:21.*auth\.js:1.*cover 3 of 3 files \(2 findings, 1 baselined\)/s);
  repo.git("commit", "--no-verify", "-m", "past the hook");
  expect(repo.run("git", ["push", "origin", "main"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("app.js:21"),
  });
  repo.stage({ "settings.js": leakLine() });
  expect(commit(repo).output).toContain("settings.js:1");
});

test("its findings follow their code, even once git has dropped the reviewed blob", async () => {
  const repo = oldClone();
  repo.stage({ "app.js": null, "moved.js": `// A header.\n${REVIEWED}` });
  expect(places(await storedIn(repo))).toEqual(["auth.js:1", "moved.js:22"]);
  repo.git("prune");
  expect(places(await storedIn(repo))).toEqual(["auth.js:1", "moved.js:22"]);
  repo.stage({ "moved.js": REVIEWED.replace("BUG", "safe"), "auth.js": "checkAuth(KEEP);\n" });
  expect(commit(repo).status).toBe(0);
});

test("a finding whose blob git never had is stale in another version, and applies in its own", async () => {
  const repo = oldClone(`// A header.\n${REVIEWED}`);
  expect(places((await judged(repo)).stale)).toEqual(["app.js:22"]);
  repo.stage({ "app.js": REVIEWED });
  expect(places(await storedIn(repo))).toContain("app.js:21");
});

test("a new review of the same change clears its findings", async () => {
  const repo = oldClone();
  await useModel(repo);
  await reviewIn(repo);
  expect(await storedIn(repo)).toEqual([]);
});

test("what it trusted stays trusted, and its hooks can be removed", async () => {
  const repo = oldClone();
  expect((await loadSettings(await repo.open())).config.review.sandbox_command).toEqual(["node", "--test"]);
  expect((await repo.cli(["uninstall-hooks"])).status).toBe(0);
  expect([repo.exists(".git/hooks/pre-commit"), repo.exists(LAUNCHER)]).toEqual([false, false]);
});
