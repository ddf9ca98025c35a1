#!/usr/bin/env node
// dist/cli.cjs. A coding agent runs `hook agent` before each of its steps, so that skips the rest of the command line.
import { VERSION } from "../support/version.ts";

const [command, hook] = process.argv.slice(2);
if (command === "hook" && hook === "agent") require(`${import.meta.dirname}/agent-program-${VERSION}.cjs`);
else import("./main.ts");
