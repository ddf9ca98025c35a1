// The installed pre-commit hook on commits of six files. There are several, since its time depends on what they say:
// code about keys and passwords makes the scanner compile more of its expressions.
import type { Bench } from "../harness/bench.ts";
import { measure, pooled, ratio, table } from "../harness/measure.ts";
import { stagedScans } from "../harness/peers.ts";
import { installHooks, smallCommit } from "../harness/small-commit.ts";

const COMMITS = 9;

export default function hookCase(bench: Bench): void {
  const byCommit = Array.from({ length: COMMITS }, (_, index) => {
    const { repository, files, yardstick, hook } = smallCommit(bench, `project${index}`, installHooks, index + 1);
    return measure([yardstick, hook, ...stagedScans(repository, files)], { rounds: 11 });
  });
  const timings = pooled(byCommit);
  const [base, ours, ...theirs] = timings;
  console.log(`\n${table(timings)}\n`);
  console.log(`- by commit: ${byCommit.map(([yardstick, hook]) => ratio(hook, yardstick).toFixed(2)).join(", ")}`);
  bench.target("the hook's time over that of Node and one git call", ratio(ours, base), { atMost: 1.1 });
  for (const peer of theirs) bench.target(`${peer.name}'s time over the hook's`, ratio(peer, ours), { atLeast: 1 });
}
