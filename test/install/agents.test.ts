// Our entries in the coding agents' settings.
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { AGENT_SETTINGS, AGENTS } from "../../src/install/agents/entries.ts";
import { JsonText } from "../../src/install/json-text.ts";
import { newRepo, PROJECT } from "../support/sandbox.ts";
import { arrangement, expectCommitsGuarded, install, uninstall } from "./support.ts";

const FILE = ".claude/settings.json";
const MINE = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "./lint" }] }';

test("every agent gets entries with no local path, doctor sees them, and uninstalling leaves no trace", async () => {
  const repo = newRepo();
  const before = arrangement(repo);
  const flags = AGENTS.flatMap((agent) => ["--agent", agent]);
  expect((await repo.cli(["install-hooks", ...flags])).stdout).toContain("guards Claude Code and Codex");
  expect((await repo.cli(["install-hooks", ...flags])).stdout).toContain("Nothing to do");
  for (const agent of AGENTS) {
    const text = repo.read(AGENT_SETTINGS[agent].file);
    expect(text).toBe(`${JSON.stringify(JSON.parse(text), null, 2)}\n`);
    expect(text).toContain(`commitbrief hook agent ${agent}`);
    for (const local of [repo.box.root.dir, process.execPath, PROJECT]) expect(text).not.toContain(local);
  }
  expect(JSON.parse(repo.read(".cursor/hooks.json")).version).toBe(1);

  await repo.cli(["uninstall-hooks", "--agent", "cursor"]);
  expect([repo.exists(".cursor"), repo.exists(FILE)]).toEqual([false, true]);
  expect(await repo.cli(["doctor"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Gemini CLI runs our hook"),
  });
  expectCommitsGuarded(repo);
  await repo.cli(["uninstall-hooks"]);
  expect(arrangement(repo)).toEqual(before);
});

const settings = {
  "tabs, CRLF and a byte order mark": '\ufeff{\r\n\t"permissions": {"allow": ["Bash(ls)"]}\r\n}\r\n',
  "one line": '{"model":"opus"}',
  comments: '{\n    // mine\n    "model": "é" // the best\n}\n',
  "hooks of its own": `{\n  "hooks": {\n    "PreToolUse": [\n      ${MINE}\n    ]\n  },\n  "model": "opus"\n}\n`,
};

test.for(Object.keys(settings))(
  "a file with %s only gains text, and a teammate can take it out again",
  async (name) => {
    const repo = newRepo();
    repo.seed({ [FILE]: settings[name] });
    await install(repo, { agents: ["claude"] });
    const text = repo.read(FILE);
    expect(parse(text.trim()).hooks.Stop).toHaveLength(1);
    expect(/[^\r]\n/.test(text)).toBe(!settings[name].includes("\r"));

    repo.write({ ".git/commitbrief/install.json": null });
    await uninstall(repo);
    expect(repo.read(FILE)).toBe(settings[name]);
  },
);

test.for(["", "{}", '{ "hooks": { "Stop": [ ] } }\n'])("the file %j comes back byte for byte", async (text) => {
  const repo = newRepo();
  repo.seed({ [FILE]: text });
  await install(repo, { agents: ["claude"] });
  await uninstall(repo);
  expect(repo.read(FILE)).toBe(text);
});

test("what was added since stays, an entry that was changed is renewed, and doctor notices each fault", async () => {
  const repo = newRepo();
  await install(repo, { agents: ["claude"] });
  const doctor = async () => (await repo.cli(["doctor"])).stdout.match(/✗.*/)?.[0];
  const data = JSON.parse(repo.read(FILE));
  const lint = { type: "command", command: "./lint" };
  data.hooks.PreToolUse[0].matcher = "Bash";
  data.hooks.PreToolUse[0].hooks.push(lint);
  repo.write({ [FILE]: JSON.stringify(data, null, 2) });
  expect(await doctor()).toContain("PreToolUse is missing or was changed");
  await install(repo, { agents: ["claude"] });
  repo.write({ ".claude/settings.local.json": '{"disableAllHooks": true}' });
  expect(await doctor()).toContain("disableAllHooks in .claude/settings.local.json");

  await uninstall(repo);
  expect(JSON.parse(repo.read(FILE))).toEqual({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [lint] }] } });
});

test.for([
  ['{\n  "model": "opus",\n}', `${FILE}:3: this is not a valid JSON object`],
  ['{ "hooks": { "Stop": {} } }', '"hooks.Stop" is not a list'],
  [Buffer.from("\ufeff{}", "utf16le"), "is not UTF-8"],
])("a file that cannot be merged is refused before anything changes: %#", async ([text, message]) => {
  const repo = newRepo();
  repo.seed({ [FILE]: text });
  const before = arrangement(repo);
  await expect(install(repo, { agents: ["claude"] })).rejects.toThrow(message);
  expect(arrangement(repo)).toEqual(before);
});

test("adding to any JSON and removing again gives the same text", () => {
  const data = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
  const property = fc.property(data, fc.constantFrom("", "\t", "   "), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    const json = new JsonText("file", text);
    json.append(["hooks", "Stop"], { n: 1 });
    json.append(["hooks", "Stop"], { n: 2 });
    json.remove(["hooks", "Stop", 0]);
    expect(JSON.parse(json.text)).toEqual({ ...JSON.parse(text), hooks: { Stop: [{ n: 2 }] } });
    json.remove(["hooks", "Stop", 0]);
    expect(json.text).toBe(text);
  });
  fc.assert(property, { seed: 7 });
});
