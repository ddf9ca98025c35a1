// A review of six staged files that the store answers.
import type { Bench } from "../harness/bench.ts";
import { COMMITBRIEF } from "../harness/folder.ts";
import { withInstantModel } from "../harness/instant-model.ts";
import { smallCommit } from "../harness/small-commit.ts";

export default async function cachedReviewCase(bench: Bench): Promise<void> {
  const { repository: folder } = smallCommit(bench);
  await withInstantModel(bench, () => folder.commitbrief("review"));
  // The model is gone by now, so a run that is not a replay fails.
  const scripts = bench.folder("scripts");
  scripts.write({ "empty.cjs": "" });
  const [, cached] = bench.compare(
    [
      { name: "Node with an empty script", folder, command: [process.execPath, scripts.path("empty.cjs")] },
      { name: "commitbrief review, cached", folder, command: [...COMMITBRIEF, "review"] },
    ],
    { rounds: 61, warmUps: 2 },
  );
  bench.target("a cached review's time in ms", cached?.wallMs ?? Number.NaN, { atMost: 250 });
}
