import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { setConfigValues } from "../../src/config/edit.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

function edit(before: string | null, values: Record<string, unknown>, name = "config.yml") {
  const { root } = new Sandbox();
  root.write({ [name]: before });
  setConfigValues(root.path(name), values);
  return root.read(name);
}

test("keeps comments, order and line endings", () => {
  const before = "# Mine\r\ncache:\r\n  # a week\r\n  ttl_days: 7 # for now\r\nprovider: none\r\n";
  expect(edit(before, { "cache.ttl_days": "14" })).toBe(before.replace("7", "14"));
});

test.for([
  [null, { "review.flaky": "off" }, { version: 1, review: { flaky: false } }],
  ["# only a comment", { provider: "OpenAI" }, { version: 1, provider: "openai" }],
  ["---\n", { provider: "none" }, { version: 1, provider: "none" }],
  ["cache:\n", { "cache.enabled": false }, { cache: { enabled: false } }],
  ["provider: none\nversion: 1\n", { provider: "" }, { version: 1 }],
  ["cache: { ttl_days: soon }", { "cache.ttl_days": "1" }, { cache: { ttl_days: 1 } }],
  ["{}", { "providers.openai.model": "1.10" }, { providers: { openai: { model: "1.10" } } }],
  [
    "{}",
    { "providers.openai.pricing.gpt-5.4.input_per_1m": "0.5" },
    { providers: { openai: { pricing: { "gpt-5.4": { input_per_1m: 0.5 } } } } },
  ],
  [
    "providers:\n  openai: &same { model: a }\n  mistral: *same\n",
    { "providers.mistral.model": "b" },
    { providers: { openai: { model: "a" }, mistral: { model: "b" } } },
  ],
] as const)("edits %j", ([before, values, expected]) => {
  expect(parse(edit(before, values))).toEqual(expected);
});

test("a JSON file stays JSON", () => {
  expect(JSON.parse(edit('{"version":1}', { provider: "none" }, "c.json"))).toEqual({ version: 1, provider: "none" });
});

test.for([
  { "review.sandbox_command": ["make"] },
  { "review.sandbox_command.0": "make" },
  { review: { sandbox_command: ["make"] } },
  { guard: { secret_allow: [] } },
  { guard: "" },
  { "guard.secret_patterns": "" },
])("refuses to touch a protected key: %j", (values) => {
  expect(() => edit("version: 1\n", values)).toThrow(/cannot be set by a command/);
});

test("a file that holds a key is private, and a link to it stays a link", () => {
  const { root } = new Sandbox();
  root.write({ "real.yml": "version: 1\n" });
  fs.symlinkSync("real.yml", root.path("config.yml"));
  setConfigValues(root.path("config.yml"), { "providers.openai.api_key": "k" });
  expect(fs.statSync(root.path("real.yml")).mode & 0o777).toBe(0o600);
  expect(fs.lstatSync(root.path("config.yml")).isSymbolicLink()).toBe(true);
});

test("set, get and show: the key is masked, the file stays out of git, and a bad value changes nothing", async () => {
  const repo = newRepo();
  const key = fake.github();
  const runs = [
    await repo.cli(["config", "set", "--local", "providers.openai.api_key", key]),
    await repo.cli(["config", "get", "providers"]),
    await repo.cli(["config", "show"], { env: { MISTRAL_API_KEY: key } }),
  ];
  expect(runs.map(({ status, output }) => [status, repeatsSecret(output, key)])).toEqual(runs.map(() => [0, false]));
  expect(runs[2]?.stdout).toMatch(/providers.openai.api_key: \*+ +# .commitbrief\/config.yml/);
  expect(runs[2]?.stdout).toMatch(/providers.mistral.api_key: \*+ +# MISTRAL_API_KEY/);
  expect(repo.git("status", "--porcelain")).toBe("");

  const before = repo.read(".commitbrief/config.yml");
  const refused = await repo.cli(["config", "set", "--local", "cache.ttl_days", "soon"]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("cache.ttl_days must be a number") });
  expect(repo.read(".commitbrief/config.yml")).toBe(before);
  expect((await repo.cli(["config", "get", "cache.ttl"])).stderr).toContain('"cache.ttl_days"');
});

test("show names the provider and model that a lone key implies", async () => {
  const { stdout } = await new Sandbox().root.cli(["config", "show"], { env: { OPENAI_API_KEY: "k" } });
  expect(stdout).toMatch(/^provider: openai +# OPENAI_API_KEY$/m);
  expect(stdout).toMatch(/^providers.openai.model: gpt-5.4-mini +# default$/m);
});
