// The pre-commit hook where git reaches it through husky, or through a hooks folder that is not the clone's own.
import { chmodSync } from "node:fs";
import path from "node:path";
import type { Bench } from "../harness/bench.ts";
import type { Folder } from "../harness/folder.ts";
import { type Contender, excess } from "../harness/measure.ts";
import { installHooks, smallCommit } from "../harness/small-commit.ts";

const EMPTY_HOOK = "#!/bin/sh\n";

export default function hookManagersCase(bench: Bench): void {
  const timed = (name: string, ...steps: readonly ((repository: Folder) => void)[]): Contender => ({
    ...smallCommit(bench, name, (repository) => {
      for (const step of steps) step(repository);
    }).hook,
    name,
  });
  const [plain, husky, withHusky, folder, withFolder] = bench.compare(
    [
      timed("the hook in .git", installHooks),
      timed("husky alone", setUpHusky),
      timed("husky and the hook", setUpHusky, installHooks),
      timed("a hooks folder alone", setHooksPath),
      timed("a hooks folder and the hook", setHooksPath, installHooks),
    ],
    { rounds: 101, warmUps: 2 },
  );
  bench.target("what joining husky adds, in ms", excess(withHusky, husky, plain), { atMost: 5 });
  bench.target("what redirecting the hooks path adds, in ms", excess(withFolder, folder, plain), { atMost: 5 });
}

function setUpHusky(repository: Folder): void {
  repository.write({ "package.json": '{ "scripts": { "prepare": "husky" } }\n', ".husky/pre-commit": EMPTY_HOOK });
  repository.run(process.execPath, path.resolve("node_modules/husky/bin.js"));
}

function setHooksPath(repository: Folder): void {
  repository.write({ ".githooks/pre-commit": EMPTY_HOOK });
  chmodSync(repository.path(".githooks/pre-commit"), 0o755);
  repository.git("config", "core.hooksPath", ".githooks");
}
