// The pre-commit hook when stored reviews cover the commit, in a small store and in one of 10,000 reviews.
import { createHash } from "node:crypto";
import { writeFileReview } from "../../src/store/file-reviews.ts";
import { writeReply } from "../../src/store/replies.ts";
import type { Bench } from "../harness/bench.ts";
import { ratio } from "../harness/measure.ts";
import { type SmallCommit, smallCommit } from "../harness/small-commit.ts";

const OTHER_REVIEWS = 10_000;

export default function storedReviewsCase(bench: Bench): void {
  const few = reviewedCommit(bench, "few", 0);
  const many = reviewedCommit(bench, "many", OTHER_REVIEWS);
  const [base, small, large] = bench.compare(
    [few.yardstick, { ...few.hook, name: "hook, 1 stored review" }, { ...many.hook, name: "hook, 10,000 more" }],
    { rounds: 101, warmUps: 2 },
  );
  bench.target("the hook's time over that of Node and one git call", ratio(large, base), { atMost: 1.3 });
  bench.target("the hook's time with 10,000 stored reviews over that with one", ratio(large, small), { atMost: 1.05 });
}

/** Every staged file is reviewed, and one has a finding that the policy lets through. */
function reviewedCommit(bench: Bench, name: string, otherReviews: number): SmallCommit {
  const commit = smallCommit(bench, name);
  const store = { commonDir: commit.repository.path(".git") };
  for (const [index, file] of commit.files.entries()) {
    const newBlob = commit.repository.git("rev-parse", `:${file}`).trim();
    const words = { title: "A title", description: "A description.", suggestion: "A fix.", fingerprint: "0" };
    const finding = { severity: "low", rule_id: "style.naming", file, line: 21, ...words } as const;
    writeFileReview(store, { path: file, newBlob }, index === 0 ? [finding] : []);
  }
  for (let index = 0; index < otherReviews; index++) {
    const id = createHash("sha1").update(String(index)).digest("hex");
    writeReply(store, id, { findings: [] });
    writeFileReview(store, { path: commit.files[index % commit.files.length] ?? "", newBlob: id }, []);
  }
  return commit;
}
