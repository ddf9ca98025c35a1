import fs from "node:fs";
import path from "node:path";
import { PROJECT } from "../support/sandbox.ts";

const page = fs.readFileSync(path.join(PROJECT, "docs/flaky-tests.md"), "utf8");

/** The page's YAML examples: a whole config, then the commands for other runners. */
export const documentedYaml = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml);
