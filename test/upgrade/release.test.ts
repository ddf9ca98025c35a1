import { createHash } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import { createTarGzip } from "nanotar";
import { expect, onTestFinished, test } from "vitest";
import { upgrade } from "../../src/upgrade/upgrade.ts";
import { crashStates, restore, snapshot } from "../support/crashes.ts";
import { builtPackage, MANIFEST } from "../support/package.ts";
import { newRepo, type Place, Sandbox } from "../support/sandbox.ts";

/** A loopback server for the files in `served`. A function answers for itself. */
async function serve(served) {
  const asked: string[] = [];
  const server = http.createServer((request, response) => {
    const name = request.url.replace("/releases/", "");
    asked.push(name);
    if (typeof served[name] === "function") served[name](response);
    else response.writeHead(name in served ? 200 : 404).end(served[name]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/releases`, asked };
}

/** A release in miniature: entry points that load a part named for its version. */
const miniature = (version: string, releases?: string) => ({
  "package.json": JSON.stringify({ version, releases }),
  "dist/cli.cjs": `console.log(require("./part-${version}.cjs"));`,
  "dist/gate.cjs": `require("./part-${version}.cjs");`,
  [`dist/part-${version}.cjs`]: `module.exports = "${version}";`,
});

async function publish(served, version: string, files: Record<string, string>) {
  const archive = await createTarGzip(Object.entries(files).map(([name, data]) => ({ name: `package/${name}`, data })));
  served[`commitbrief-${version}.tgz`] = archive;
  served["checksums.txt"] = `${createHash("sha256").update(archive).digest("hex")}  commitbrief-${version}.tgz\r\n`;
}

/** Version 0.9.0 unpacked, and 0.10.0 on the server. */
async function oldCopy() {
  const served = {};
  const { url, asked } = await serve(served);
  const copy = new Sandbox().root.at("tool");
  copy.write({ ...miniature("0.9.0", url), "notes.txt": "mine" });
  await publish(served, "0.10.0", miniature("0.10.0", url));
  return { copy, served, asked, url };
}

async function run(copy: Place, check = false) {
  const lines: string[] = [];
  const program = { dir: copy.path("dist"), node: process.execPath };
  const { signal } = new AbortController();
  await upgrade({ cwd: copy.box.root.dir, env: copy.box.env, signal, program, check, say: (line) => lines.push(line) });
  return lines.join("\n");
}

test("--check reports the newer version, and asks for nothing but the checksums", async () => {
  const { copy, asked } = await oldCopy();
  const before = snapshot(copy.dir);
  expect(await run(copy, true)).toContain("0.10.0 is out");
  expect([asked, snapshot(copy.dir)]).toEqual([["checksums.txt"], before]);
});

const ARCHIVE = "commitbrief-0.10.0.tgz";
const faults = {
  "does not match its SHA-256": (served) => served[ARCHIVE].fill(0, 40, 50),
  "Cannot download": (served) => {
    const archive = served[ARCHIVE];
    served[ARCHIVE] = (response) =>
      response
        .writeHead(200, { "content-length": archive.length })
        .write(archive.subarray(0, 40), () => response.destroy());
  },
  "answered 404": (served) => delete served[ARCHIVE],
  "lists no release": (served) => Object.assign(served, { "checksums.txt": "<html>Sign in</html>" }),
  "does not start": (served) => publish(served, "0.10.0", { ...miniature("0.10.0"), "dist/cli.cjs": "throw 1" }),
};
test.for(Object.keys(faults))("a release that fails with '%s' changes nothing", async (words) => {
  const { copy, served } = await oldCopy();
  await faults[words](served);
  const before = snapshot(copy.box.root.dir);
  await expect(run(copy)).rejects.toThrow(words);
  expect(snapshot(copy.box.root.dir)).toEqual(before);
});

test("a path in the archive cannot leave the folder", async () => {
  const { copy, served } = await oldCopy();
  await publish(served, "0.10.0", { ...miniature("0.10.0"), "../../../escaped": "" });
  await run(copy);
  expect(Object.keys(snapshot(copy.box.root.dir)).filter((name) => name.endsWith("escaped"))).toEqual(["tool/escaped"]);
});

test("an older release is not taken, and no location is an error that says so", async () => {
  const { copy, served } = await oldCopy();
  await publish(served, "0.8.0", miniature("0.8.0"));
  expect(await run(copy)).toContain("0.9.0 is up to date");
  copy.write(miniature("0.9.0"));
  await expect(run(copy)).rejects.toThrow("no release location is set");
});

test("killed at any step, the tool still starts and a second run finishes the job", async () => {
  const { copy } = await oldCopy();
  const states = await crashStates(copy, () => run(copy));
  const upgraded = snapshot(copy.dir);
  expect(Object.keys(upgraded).sort()).toEqual(["", "dist", "notes.txt", ...Object.keys(miniature("0.10.0"))].sort());
  expect(states.length).toBeGreaterThan(8);
  for (const state of states) {
    restore(copy.dir, state);
    const started = copy.run(process.execPath, ["--require", "./dist/gate.cjs", "dist/cli.cjs"]);
    expect(started.stdout).toMatch(/^0\.(9|10)\.0\n$/);
    await run(copy);
    expect(snapshot(copy.dir)).toEqual(upgraded);
  }
});

test("what the release script builds replaces a real copy, and the hooks follow", async () => {
  const repo = newRepo();
  const served = {};
  const { url } = await serve(served);
  const source = builtPackage(repo.at("../source"), { releases: url });
  source.run(process.execPath, ["scripts/release.mjs"]);
  for (const name of ["checksums.txt", `commitbrief-${MANIFEST.version}.tgz`]) {
    served[name] = fs.readFileSync(source.path(`release/${name}`));
  }
  const copy = builtPackage(repo.at("../tool"), { releases: url, version: "0.0.1" });
  copy.write({ "dist/gate.cjs": 'console.error("the old gate")' });
  const cli = (...args) => repo.runAsync(copy.path("dist/cli.cjs"), args);
  const commit = () => repo.run("git", ["commit", "--allow-empty", "-m", "change"]).output;
  await cli("install-hooks");
  expect(commit()).toContain("the old gate");

  expect(await cli("upgrade")).toMatchObject({ status: 0, stdout: expect.stringContaining(`to ${MANIFEST.version}`) });
  expect((await cli("doctor")).stdout).toContain("All is well");
  fs.rmSync(copy.dir, { recursive: true });
  expect(commit()).not.toContain("the old gate");
});
