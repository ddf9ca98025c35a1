import { readFileSync } from "node:fs";

/** @param {string} file */
const linesOf = (file) => readFileSync(file, "utf8").split("\n").filter(Boolean);

for (const [scope, file] of linesOf("files.txt").map((line) => line.split(" "))) {
  console.log(JSON.stringify({ file, scope }));
}
for (const { Action, Package, Test } of linesOf("events.jsonl").map((line) => JSON.parse(line))) {
  if (!["pass", "fail", "skip"].includes(Action) || !Test?.startsWith("Test")) continue;
  const runner = Test.includes("/") ? "go test, subtests" : "go test";
  console.log(JSON.stringify({ runner, scope: Package, id: Test, stoppedEarly: Action !== "pass" }));
}
