// The pre-commit hook with stored findings to follow, in a small store and in one of 10,000 reviews.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { anchorAt, codeOf } from "../../src/store/anchors.ts";
import { writeReply } from "../../src/store/replies.ts";
import { track } from "../../src/store/stored-finding.ts";
import { StoreUpdate } from "../../src/store/update.ts";
import type { Bench } from "../harness/bench.ts";
import { excess, ratio } from "../harness/measure.ts";
import { type SmallCommit, smallCommit } from "../harness/small-commit.ts";

const OTHER_REVIEWS = 10_000;
const FLAGGED_FILES = 3;
const UNCHANGED_FILE = "src/part10/file10.js";
const WORDS = { title: "A title", description: "A description.", suggestion: "A fix." };

export default function storedReviewsCase(bench: Bench): void {
  const few = reviewedCommit(bench, "few", 0);
  const many = reviewedCommit(bench, "many", OTHER_REVIEWS);
  const [base, plain, small, large] = bench.compare(
    [
      few.yardstick,
      { ...smallCommit(bench).hook, name: "hook, nothing stored" },
      { ...few.hook, name: "hook, 3 findings to follow" },
      { ...many.hook, name: "hook, 10,000 more reviews" },
    ],
    { rounds: 101, warmUps: 2 },
  );
  console.log(`- following the findings adds ${excess(small, plain).toFixed(1)} ms`);
  bench.target("the hook's time over that of Node and one git call", ratio(large, base), { atMost: 1.2 });
  bench.target("the hook's time with 10,000 stored reviews over that with one", ratio(large, small), { atMost: 1.05 });
}

/**
 * Every staged file was reviewed, and has been edited since. Three have a finding that the policy lets through, and
 * the proof of one rests on a file that the commit does not change.
 */
function reviewedCommit(bench: Bench, name: string, otherReviews: number): SmallCommit {
  const commit = smallCommit(bench, name);
  const { repository, files } = commit;
  const store = { commonDir: repository.path(".git") };
  const read = (file: string): string => readFileSync(repository.path(file), "utf8");
  const related = [
    { file: UNCHANGED_FILE, anchor: anchorAt(codeOf(read(UNCHANGED_FILE).split("\n")), { first: 9, last: 9 }) },
  ];
  const update = new StoreUpdate(store);
  const coverage = { start: "", reviewer: "bench" };
  for (const [index, file] of files.entries()) {
    const finding = {
      severity: "low",
      rule_id: "style.naming",
      file,
      line: 25,
      fingerprint: `${index}`,
      ...WORDS,
    } as const;
    const tracking = { ...track(finding, codeOf(read(file).split("\n"))), related: index === 0 ? related : undefined };
    const blob = repository.git("rev-parse", `:${file}`).trim();
    update.add({ path: file, blob }, index < FLAGGED_FILES ? [{ ...finding, tracking }] : [], coverage);
    repository.write({ [file]: `// Edited since the review.\n${read(file)}` });
  }
  for (let index = 0; index < otherReviews; index++) {
    const blob = createHash("sha1").update(String(index)).digest("hex");
    writeReply(store, blob, { findings: [] });
    update.add({ path: files[index % files.length] ?? "", blob }, [], coverage);
  }
  update.write();
  repository.git("add", "src");
  const said = repository.commitbrief("guard", "--cached");
  if (!said.includes(`(${FLAGGED_FILES} findings)`)) throw new Error(`The findings were not followed:\n${said}`);
  return commit;
}
