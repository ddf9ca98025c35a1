import assert from "node:assert";
import { createJob } from "./src/job.mjs";

createJob("poster", { copies: 50 });
assert.equal(createJob("letter").options.copies, 1, "one job changed the next");
