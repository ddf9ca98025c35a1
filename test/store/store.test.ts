import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { shelfDir } from "../../src/store/entry-files.ts";
import { coversChange, readFileReview } from "../../src/store/file-reviews.ts";
import { readReply, replyKey, writeReply } from "../../src/store/replies.ts";
import { StoreUpdate } from "../../src/store/update.ts";
import { enforceSizeCap, pruneStore, storeStats } from "../../src/store/upkeep.ts";
import { aFinding } from "../support/findings.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";

const LIMITS = { enabled: true, ttl_days: 7, max_size_mb: 0 };
const newStore = () => ({ commonDir: new Sandbox().root.dir });
const change = (oldBlob: string | undefined, newBlob: string) => ({ path: "app.js", oldBlob, newBlob, mode: "100644" });

function writeFileReview(store, { path, oldBlob = "", newBlob }, findings, reviewer = "one") {
  const update = new StoreUpdate(store);
  update.add({ path, blob: newBlob }, findings, { start: oldBlob, reviewer });
  update.write();
}

function daysLater(days: number) {
  vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
}

test("a key tells apart parts that join to the same text", () => {
  expect(replyKey("ab", "c")).not.toBe(replyKey("a", "bc"));
});

test("a review is stored under one path and content, and a later one adds to it", () => {
  const store = newStore();
  writeFileReview(store, change("aa", "bb"), [aFinding()]);
  expect(readFileReview(store, "app.js", "bb")?.findings).toEqual([aFinding()]);
  expect(readFileReview(store, "app.js", "cc")).toBeUndefined();
  expect(readFileReview(store, "copy.js", "bb")).toBeUndefined();
  writeFileReview(store, change("dd", "bb"), []);
  expect(readFileReview(store, "app.js", "bb")).toMatchObject({ findings: [aFinding()], from: ["aa", "dd"] });
});

test("a change is covered by its own review or an unbroken chain of them", () => {
  const store = newStore();
  for (const [from, to] of ["ab", "bc", "cb", "de"]) writeFileReview(store, change(from, to as string), []);
  const covered = ["ab", "ac", "ae", "xc"].filter(([from, to]) => coversChange(store, change(from, to as string)));
  expect(covered).toEqual(["ab", "ac"]);
  expect(coversChange(store, change(undefined, "c"))).toBe(false);
});

test("a chain covers a change for one reviewer only if that reviewer saw every step, through a rename too", () => {
  const store = newStore();
  writeFileReview(store, change("a", "b"), [], "one");
  writeFileReview(store, { ...change("b", "c"), path: "new.js" }, [], "two");
  const renamed = { ...change("a", "c"), path: "new.js", oldPath: "app.js" };
  expect([undefined, "one", "two"].map((by) => coversChange(store, renamed, by))).toEqual([true, false, false]);
});

test.for([
  ["cut off", (text: string) => text.slice(0, -20)],
  ["empty", () => ""],
  ["altered", (text: string) => text.replace("high", "info")],
  ["of another shape", () => "null"],
] as const)("an entry that is %s is a miss, and prune removes it", ([, damage]) => {
  const store = newStore();
  writeFileReview(store, change("aa", "bb"), [aFinding()]);
  const folder = path.join(shelfDir(store, "files"), "bb");
  const file = path.join(folder, String(fs.readdirSync(folder)[0]));
  fs.writeFileSync(file, damage(fs.readFileSync(file, "utf8")));
  expect(readFileReview(store, "app.js", "bb")).toBeUndefined();
  expect(pruneStore(store, LIMITS).entries).toBe(1);
});

test("a reply expires, while findings apply until they are pruned", () => {
  const store = newStore();
  writeReply(store, "key", "reply");
  writeFileReview(store, change("aa", "bb"), [aFinding()]);
  expect(readReply(store, "key", LIMITS)).toBe("reply");
  daysLater(8);
  expect(readReply(store, "key", LIMITS)).toBeUndefined();
  expect(readReply(store, "key", { ...LIMITS, ttl_days: 0 })).toBe("reply");
  expect(readFileReview(store, "app.js", "bb")).toBeDefined();
  expect(storeStats(store, LIMITS)).toMatchObject({ reviews: 1, expired: 1, files: 1 });
  expect(pruneStore(store, LIMITS).entries).toBe(2);
});

test("the size cap removes the oldest replies first", () => {
  const store = newStore();
  writeFileReview(store, change("aa", "bb"), [aFinding()]);
  for (const [age, key] of ["new", "mid", "old"].entries()) {
    writeReply(store, key, "x".repeat(400_000));
    fs.utimesSync(path.join(shelfDir(store, "replies"), key.slice(0, 2), `${key}.json`), 100 - age, 100 - age);
  }
  expect(enforceSizeCap(store, { ...LIMITS, max_size_mb: 1 }).entries).toBe(1);
  expect(["new", "mid", "old"].filter((key) => readReply(store, key, LIMITS))).toEqual(["new", "mid"]);
  expect(readFileReview(store, "app.js", "bb")).toBeDefined();
});

test("cache stats, prune and clear", async () => {
  const repo = newRepo();
  writeReply(await repo.open(), "key", "reply");
  expect((await repo.cli(["cache", "stats"])).stdout).toMatch(/Reviews +1 /);
  expect((await repo.cli(["cache", "prune"])).stdout).toContain("Removed 0 entries");
  expect((await repo.cli(["cache", "clear"])).stdout).toContain("Removed 1 entry");
  expect(JSON.parse((await repo.cli(["cache", "stats", "--json"])).stdout)).toMatchObject({ reviews: 0, bytes: 0 });
});
