// `map` on 10,000 commits, against git's own graph.
import type { Bench } from "../harness/bench.ts";
import { COMMITBRIEF } from "../harness/folder.ts";
import { longHistory } from "../harness/long-history.ts";
import { ratio } from "../harness/measure.ts";

export default async function mapCase(bench: Bench): Promise<void> {
  const folder = await longHistory(bench);
  const map = [...COMMITBRIEF, "map", "--max-commits", "0"];
  const [base, ...ours] = bench.compare(
    [
      {
        name: "`git log --graph`, then Node's start-up",
        folder,
        command: ["sh", "-c", "git log --graph && node -e 0"],
      },
      { name: "`map --max-commits 0`", folder, command: map },
      {
        name: "the same, filtered, in colour and cut to 80 columns",
        folder,
        env: { COLUMNS: "80" },
        command: [...map, "--text", "7", "--color", "always"],
      },
    ],
    { rounds: 21, resources: true },
  );
  for (const timing of ours)
    bench.target(`the time of ${timing.name} over git's and Node's`, ratio(timing, base), { atMost: 2 });
}
