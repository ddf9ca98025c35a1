// The pre-push hook on a first push of 1 GB of source text, and of a quarter of that.
import type { Bench } from "../harness/bench.ts";
import { type CommitFiles, importCommits } from "../harness/fast-import.ts";
import { checkGrowth } from "../harness/growth.ts";
import type { Contender } from "../harness/measure.ts";
import { seededRandom, sourceFiles, sourceText } from "../harness/real-code.ts";

/** The files of one commit, in MB: 250 in all. */
const SIZES = [100, 25, 25, ...Array<number>(50).fill(1), ...Array<number>(500).fill(0.1)];

function* commits(): Generator<CommitFiles> {
  const [sources, random] = [sourceFiles(), seededRandom(3)];
  for (const quarter of [1, 2, 3, 4]) {
    yield new Map(
      SIZES.map((size, index) => [`data${quarter}/file${index}.js`, sourceText(sources, random, size * 1e6)]),
    );
  }
}

export default async function largePushCase(bench: Bench): Promise<void> {
  const folder = await bench.keptRepository("large-push", (repository) => importCommits(repository, commits()));
  folder.commitbrief("install-hooks");
  const push = (name: string, revision: string): Contender => {
    const tip = folder.git("rev-parse", revision);
    const input = `${revision} ${tip} refs/heads/main ${"0".repeat(tip.length)}\n`;
    // Other people's code may hold something that blocks, which is known only after all has been scanned.
    return { name, folder, command: [".git/hooks/pre-push", "origin", "../origin.git"], input, exits: [0, 1] };
  };
  checkGrowth(bench, push("a push of 250 MB", "main~3"), push("a push of 1 GB", "main"), 4);
}
