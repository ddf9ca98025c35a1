// This project's own workflow.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { newRepo, PROJECT } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";

const FILE = ".github/workflows/test.yml";
const workflow = fs.readFileSync(path.join(PROJECT, FILE), "utf8");

test("it runs the tests on macOS and Windows, and actionlint accepts it", (context) => {
  const { strategy, steps } = parse(workflow).jobs.test;
  expect(strategy.matrix.os).toEqual(["macos-latest", "windows-latest"]);
  expect(steps).toContainEqual({ run: "npm test" });

  needPrograms(context, "actionlint");
  const repo = newRepo();
  repo.write({ [FILE]: workflow });
  expect(repo.run("actionlint", [])).toMatchObject({ status: 0, output: "" });
  repo.write({ [FILE]: workflow.replace("macos-latest", "macos-lastest") });
  expect(repo.run("actionlint", []).output).toContain("macos-lastest");
});
