// The pre-push hook on 400 branches that share 5,000 new files, with a stored finding to look for in each.
import { execFileSync } from "node:child_process";
import { codeOf } from "../../src/store/anchors.ts";
import { track } from "../../src/store/stored-finding.ts";
import { StoreUpdate } from "../../src/store/update.ts";
import type { Bench } from "../harness/bench.ts";
import { importCommits } from "../harness/fast-import.ts";
import type { Folder } from "../harness/folder.ts";

const BRANCHES = 400;
const FILES = 5000;
const FLAGGED_FILE = "part0/file0.js";

const contentOf = (index: number): string => `export const value = ${index};\n`;

export default async function manyBranchesCase(bench: Bench): Promise<void> {
  const folder = bench.repository("project");
  const files = Array.from(
    { length: FILES },
    (_, index) => [`part${index % 50}/file${index}.js`, contentOf(index)] as const,
  );
  await importCommits(folder, [new Map([["README", "Hello\n"]]), new Map(files)]);
  folder.git("init", "--quiet", "--bare", "../origin.git");
  folder.git("remote", "add", "origin", "../origin.git");
  folder.git("push", "--quiet", "origin", "main~1:refs/heads/main");
  addBranches(folder);
  storeFinding(folder);
  folder.commitbrief("install-hooks");

  const format = `--format=%(refname) %(objectname) %(refname) ${"0".repeat(40)}`;
  const input = `${folder.git("for-each-ref", format, "refs/heads/topic")}\n`;
  const command = [".git/hooks/pre-push", "origin", "../origin.git"];
  // The finding blocks, which shows that it was looked for.
  const [push] = bench.compare([{ name: "a push of 400 branches", folder, command, input, exits: [1] }], {
    rounds: 3,
    resources: true,
  });
  bench.target("its memory in MB", push?.peakMb ?? Number.NaN, { atMost: 200 });
}

/** Each has one commit of its own on top of main. */
function addBranches({ dir, env }: Folder): void {
  const commits = Array.from(
    { length: BRANCHES },
    (_, index) =>
      `commit refs/heads/topic/${index}\ncommitter Dev <dev@example.com> 1700000000 +0000\ndata 0\n` +
      `from refs/heads/main^0\nM 644 inline topic${index}.js\ndata 0\n\n`,
  );
  execFileSync("git", ["fast-import", "--quiet"], { cwd: dir, env, input: commits.join("") });
}

function storeFinding(folder: Folder): void {
  const words = { title: "A title", description: "A description.", suggestion: "A fix.", fingerprint: "0" };
  const finding = { severity: "critical", rule_id: "sec.injection", file: FLAGGED_FILE, line: 1, ...words } as const;
  const update = new StoreUpdate({ commonDir: folder.path(".git") });
  const version = { path: FLAGGED_FILE, blob: folder.git("rev-parse", `main:${FLAGGED_FILE}`) };
  update.add(version, [{ ...finding, tracking: track(finding, codeOf([contentOf(0)])) }]);
  update.write();
}
