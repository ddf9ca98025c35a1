import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { upgrade } from "../../src/upgrade/upgrade.ts";
import { type Place, Sandbox } from "../support/sandbox.ts";

const GIT = "git+https://git.example/commitbrief.git";
const PNPM = ".pnpm/commitbrief@1.0.0/node_modules/commitbrief";
const listing = (source: string, field = "dependencies") => JSON.stringify({ [field]: { commitbrief: source } });

async function run(copy: Place, { check = true, cwd = copy.box.root.dir } = {}) {
  const lines: string[] = [];
  const program = { dir: copy.path("dist"), node: process.execPath };
  const { signal } = new AbortController();
  await upgrade({ cwd, env: copy.box.env, signal, program, check, say: (line) => lines.push(line) });
  return lines.join("\n").replaceAll(copy.box.root.dir, "");
}

test.for([
  ["npm update commitbrief", "app/node_modules/commitbrief", { "app/package.json": listing(GIT) }],
  ["npm update commitbrief", "app/node_modules/commitbrief", { "app/package.json": listing("someone/commitbrief") }],
  ["npm update commitbrief", "app/node_modules/commitbrief", { "app/package.json": listing("commitbrief-1.0.0.tgz") }],
  [
    "npm install -D commitbrief@latest",
    "app/node_modules/commitbrief",
    { "app/package.json": listing("^1.0.0", "devDependencies") },
  ],
  [
    "pnpm update commitbrief",
    `app/node_modules/${PNPM}`,
    { "app/package.json": listing(GIT), "app/pnpm-lock.yaml": "" },
  ],
  [
    "yarn upgrade commitbrief",
    "app/node_modules/commitbrief",
    { "app/package.json": listing(GIT), "app/yarn.lock": "" },
  ],
  ["bun update commitbrief", "app/node_modules/commitbrief", { "app/package.json": listing(GIT), "app/bun.lock": "" }],
  [
    `npm install --global --prefix /usr commitbrief@${GIT}`,
    "usr/lib/node_modules/commitbrief",
    { "usr/lib/node_modules/commitbrief/installed-from.txt": `${GIT}\n` },
  ],
  ["npm install --global --prefix /usr SOURCE", "usr/lib/node_modules/commitbrief", {}],
  ["pnpm update --global commitbrief", `pnpm/global/5/${PNPM}`, { "pnpm/global/5/package.json": listing(GIT) }],
  [
    "yarn global upgrade commitbrief",
    "yarn/global/node_modules/commitbrief",
    { "yarn/global/package.json": listing(GIT) },
  ],
  [
    "bun update --global commitbrief",
    ".bun/install/global/node_modules/commitbrief",
    { ".bun/install/global/package.json": listing(GIT) },
  ],
  [
    "npx commitbrief@file:/tool.tgz install-hooks",
    "_npx/0a/node_modules/commitbrief",
    { "_npx/0a/package.json": listing("file:../../tool.tgz") },
  ],
  ["cd /checkout && git pull && npm ci", "checkout", { "checkout/scripts/build.mjs": "" }],
])("advises %s for %s", async ([command, where, files]) => {
  const { root } = new Sandbox();
  root.write(files);
  expect((await run(root.at(where))).split(": ").at(-1)).toBe(command);
});

test("a copy whose source nobody recorded is not taken from the registry", async () => {
  const copy = new Sandbox().root.at("usr/lib/node_modules/commitbrief");
  await expect(run(copy, { check: false })).rejects.toThrow("no record of where this copy came from");
});

test("an unwritable target stops before anything is started or fetched, with the command", async () => {
  const { root } = new Sandbox();
  root.write({
    "app/package.json": listing(GIT),
    "app/node_modules/commitbrief/package.json": "{}",
    "tool/package.json": JSON.stringify({ version: "1.0.0", releases: "http://releases.invalid" }),
  });
  // Permissions do not bind root, which CI may be.
  const denied = vi.spyOn(fs, "accessSync").mockImplementation(() => {
    throw new Error("EACCES");
  });
  onTestFinished(() => denied.mockRestore());
  for (const [where, command] of [
    ["app/node_modules/commitbrief", "npm update commitbrief"],
    ["tool", "cli.cjs upgrade"],
  ]) {
    await expect(run(root.at(where), { check: false })).rejects.toMatchObject({
      message: expect.stringContaining("cannot write"),
      hint: expect.stringContaining(command),
    });
  }
});

test("the real npm moves a project to the newest commit of the git URL that it lists", async () => {
  const box = new Sandbox();
  const [source, app] = [box.init("source"), box.root.at("app")];
  const release = (version: string) =>
    source.seed({ "package.json": JSON.stringify({ name: "commitbrief", version }) });
  release("1.0.0");
  app.write({ "package.json": listing(`git+file://${source.dir}`) });
  Object.assign(box.env, {
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    npm_config_loglevel: "silent",
  });
  app.run("npm", ["install"]);
  release("1.1.0");
  expect(await run(app.at("node_modules/commitbrief"), { check: false })).toContain("Upgraded to commitbrief 1.1.0");
  expect(JSON.parse(app.read("package.json")).dependencies.commitbrief).toMatch(/^git\+file:/);
});
