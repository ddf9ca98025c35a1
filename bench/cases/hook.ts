// The installed pre-commit hook on a commit of six files.
import type { Bench } from "../harness/bench.ts";
import { ratio } from "../harness/measure.ts";
import { stagedScans } from "../harness/peers.ts";
import { smallCommit } from "../harness/small-commit.ts";

export default function hookCase(bench: Bench): void {
  const { repository, files, yardstick, hook } = smallCommit(bench);
  const peers = stagedScans(repository, files).map((peer) => ({ ...peer, mostRounds: 7 }));
  const [base, ours, ...theirs] = bench.compare([yardstick, hook, ...peers], { rounds: 101, warmUps: 2 });
  bench.target("the hook's time over that of Node and one git call", ratio(ours, base), { atMost: 1.1 });
  for (const peer of theirs) bench.target(`${peer.name}'s time over the hook's`, ratio(peer, ours), { atLeast: 1 });
}
