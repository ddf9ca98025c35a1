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
    rounds: 5,
    warmUps: 0,
    resources: true,
  });
  const gitleaks = theirs.find(({ name }) => name === "gitleaks");
  for (const ours of [byDefault, withLockFile]) {
    bench.target(`the time of ${ours?.name} over git log's`, ratio(ours, base), { atMost: 1 });
    if (gitleaks) bench.target(`gitleaks' time over that of ${ours?.name}`, ratio(gitleaks, ours), { atLeast: 2 });
  }
}
