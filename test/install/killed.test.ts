import { expect, test } from "vitest";
import { crashStates, restore } from "../support/crashes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { arrangement, commit, install, log, logged, runHusky, uninstall } from "./support.ts";

const situations = {
  "in git's own folder": { prepare: (repo) => repo.script(".git/hooks/pre-commit", log("lint")) },
  "under core.hooksPath": {
    prepare(repo) {
      repo.script(".githooks/pre-commit", log("lint"));
      repo.git("config", "core.hooksPath", ".githooks");
    },
  },
  "under husky": {
    prepare(repo) {
      repo.write({ ".husky/pre-commit": log("lint") });
      runHusky(repo);
    },
  },
  "while setting husky up": {
    request: { manager: "husky" },
    prepare(repo) {
      repo.script(".git/hooks/pre-commit", log("lint"));
      repo.write({ "package.json": "{}\n" });
    },
  },
};

/** States that differ only in how many hooks of one generated folder are written are alike; one stands for all. */
function distinct(states) {
  const alike = /(commitbrief\/hooks|\.husky\/_)\/(?!pre-commit|h$|husky\.sh)/;
  const key = (state) =>
    JSON.stringify(
      Object.keys(state)
        .filter((name) => !alike.test(name))
        .map((name) => [name, state[name].content]),
    );
  return [...new Map(states.map((state) => [key(state), state])).values()];
}

for (const [name, { prepare, request }] of Object.entries(situations)) {
  test(`killed at any step ${name}, the user's hook still runs and either command finishes the job`, async () => {
    const repo = new Sandbox().init("project", "--template=");
    repo.git("commit", "--allow-empty", "-m", "first");
    prepare(repo);
    // A gate that passes everything: these tests are about the files around it.
    repo.box.root.write({ "dist/gate.cjs": ";" });
    repo.box.root.script("node", "exit 0");
    const program = { dir: repo.box.root.path("dist"), node: repo.box.root.path("node") };
    const installIt = () => install(repo, { ...request, program });

    const before = arrangement(repo);
    const whileInstalling = await crashStates(repo, installIt);
    const installed = arrangement(repo);
    const whileUninstalling = await crashStates(repo, () => uninstall(repo));
    expect(Math.min(whileInstalling.length, whileUninstalling.length)).toBeGreaterThan(4);

    for (const state of distinct([...whileInstalling, ...whileUninstalling])) {
      restore(repo.dir, state);
      expect([commit(repo).status, logged(repo)]).toEqual([0, ["lint"]]);
      await uninstall(repo);
      expect(arrangement(repo)).toEqual(before);
    }
    for (const state of distinct(whileInstalling)) {
      restore(repo.dir, state);
      await installIt();
      expect(arrangement(repo)).toEqual(installed);
    }
  });
}
