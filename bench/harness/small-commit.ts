// The everyday commit that the pre-commit hook is timed on.
import type { Bench } from "./bench.ts";
import type { Folder } from "./folder.ts";
import type { Contender } from "./measure.ts";
import { pick, seededRandom, sourceFiles } from "./real-code.ts";

const CONFIG = `guard:
  secret_patterns: [{ name: Internal token, regex: 'INT-[0-9]{10}' }]
  secret_allow: [{ path: 'test/keys/**', reason: throwaway keys }]
`;
const POLICY = "version: 1\nthresholds: { critical: 0, high: 0, medium: 5 }\n";
const YARDSTICK = 'require("node:child_process").spawnSync("git", ["diff", "--cached", "-U0"]);\n';

export interface SmallCommit {
  readonly repository: Folder;
  readonly files: string[];
  /** A Node script that does nothing but run `git diff --cached -U0`. */
  readonly yardstick: Contender;
  /** The installed hook, started as git starts it. */
  readonly hook: Contender;
}

/** 300 files of real code with a config, a policy and the hooks. Staged: 25 new lines in each of five, and a new file. */
export function smallCommit(bench: Bench, name = "project", install = installHooks, seed = 2): SmallCommit {
  const random = seededRandom(seed);
  const sources = sourceFiles().filter(({ extension }) => extension !== ".md");
  const code = (): readonly string[] => pick(sources, random).lines;
  const project = Array.from({ length: 300 }, (_, index) => ({
    path: `src/part${index % 20}/file${index}.js`,
    lines: code(),
  }));

  const repository = bench.repository(name);
  repository.write({ ".commitbriefrc.yml": CONFIG, ".commitbrief/policy.yml": POLICY });
  repository.commit(Object.fromEntries(project.map(({ path, lines }) => [path, lines.join("")])));
  install(repository);

  const edited = project
    .slice(0, 5)
    .map(({ path, lines }) => [path, lines.toSpliced(20, 5, ...code().slice(10, 35)).join("")]);
  const staged = Object.fromEntries([...edited, ["src/added.js", code().join("")]]);
  repository.write(staged);
  repository.git("add", "src");

  const scripts = bench.folder("scripts");
  scripts.write({ "yardstick.cjs": YARDSTICK });
  return {
    repository,
    files: Object.keys(staged),
    yardstick: {
      name: "Node and one git call",
      folder: repository,
      command: [process.execPath, scripts.path("yardstick.cjs")],
    },
    hook: {
      name: "commitbrief hook",
      folder: repository,
      command: [repository.git("rev-parse", "--git-path", "hooks/pre-commit")],
      env: { GIT_INDEX_FILE: ".git/index" },
    },
  };
}

export function installHooks(repository: Folder): void {
  repository.commitbrief("install-hooks");
}
