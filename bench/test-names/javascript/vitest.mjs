// `vitest list` gives up on all files when one cannot load, so this collects through the same API.
import { createRequire } from "node:module";

const { createVitest } = await import(createRequire(`${process.cwd()}/`).resolve("vitest/node"));
const vitest = await createVitest("test", { watch: false, reporters: [{}], onConsoleLog: () => false });
const { testModules } = await vitest.collect();
for (const { moduleId: scope, children } of testModules.filter((/** @type {{ ok(): boolean }} */ file) => file.ok())) {
  console.log(JSON.stringify({ file: scope, scope }));
  for (const test of children.allTests()) {
    const titles = [];
    for (let task = test; task.type !== "module"; task = task.parent) titles.unshift(task.name);
    console.log(JSON.stringify({ runner: "vitest", scope, id: titles.join(" "), line: test.location?.line }));
  }
}
await vitest.close();
process.exitCode = 0;
