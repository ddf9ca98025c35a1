// An audit of 10,000 commits. Set BENCH_REPOSITORY to time it on a clone of your own instead.
import type { Bench } from "../harness/bench.ts";
import { COMMITBRIEF, Folder } from "../harness/folder.ts";
import { longHistory } from "../harness/long-history.ts";
import { type Contender, ratio } from "../harness/measure.ts";
import { historyScans } from "../harness/peers.ts";

export default async function historyCase(bench: Bench): Promise<void> {
  const own = process.env.BENCH_REPOSITORY;
  const folder = own ? new Folder(own, bench.env) : await longHistory(bench);
  const leaks = (...flags: string[]): Contender => ({
    name: ["commitbrief leaks", ...flags].join(" "),
    folder,
    command: [...COMMITBRIEF, "leaks", "--no-worktree", "--max-commits", "0", ...flags],
    exits: [0, 1],
  });
  const log = { name: "git log -p -U0", folder, command: ["git", "log", "-p", "-U0"] };
  const peers = historyScans(folder).map((peer) => ({ ...peer, mostRounds: 2 }));

  // By default the audit leaves lock files out; --no-ignore scans them too.
  const contenders = [log, leaks(), leaks("--no-ignore"), ...peers];
  const [base, byDefault, withLockFile, ...theirs] = bench.compare(contenders, {
    rounds: 3,
    warmUps: 0,
    resources: true,
  });
  bench.target(`the time of ${byDefault?.name} over git log's`, ratio(byDefault, base), { atMost: 0.5 });
  bench.target(`the time of ${withLockFile?.name} over git log's`, ratio(withLockFile, base), { atMost: 1 });
  for (const peer of theirs.filter(({ name }) => name === "gitleaks" || name === "betterleaks")) {
    bench.target(`the time of ${peer.name} over that of ${byDefault?.name}`, ratio(peer, byDefault), { atLeast: 2.5 });
  }
}
