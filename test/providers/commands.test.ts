import { describe, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

describe("providers test", () => {
  test.each(["anthropic", "openai", "gemini", "ollama"])("reaches %s through the bundled SDK", async (provider) => {
    const { root } = new Sandbox();
    const server = (await startModelServer(provider)).configure(root).reply('{"ok": true}');
    const ran = await root.cli(["providers", "test"]);
    expect(ran).toMatchObject({ status: 0, stderr: "" });
    expect(ran.stdout).toMatch(`${provider}/test-model answered in`);

    server.reply({ status: 401, headers: { "content-type": "text/plain" }, body: `Who is ${server.key}?` });
    const refused = await root.cli(["providers", "test"], { env: { OPENAI_LOG: "debug", ANTHROPIC_LOG: "debug" } });
    expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("rejected the API key") });
    expect(repeatsSecret(refused.stderr, server.key)).toBe(false);
  });

  test("warns of a model that answers in prose, and ends at --timeout", async () => {
    const { root } = new Sandbox();
    (await startModelServer()).configure(root).reply("Hello!", { hang: true });
    expect((await root.cli(["providers", "test"])).stderr).toContain("not the JSON");
    const late = await root.cli(["providers", "test", "--timeout", "200ms"]);
    expect(late).toMatchObject({ status: 2, stderr: expect.stringContaining("did not answer within 0.2 s") });
  });
});

test("providers list shows price, key and quality, and never a key", async () => {
  const { root, home } = new Sandbox();
  const [stored, exported] = [fake.stripe(), fake.stripe()];
  home.write({ ".commitbrief/config.yml": `providers:\n  openai: { api_key: ${stored}, model: unheard-of }\n` });
  const env = { ANTHROPIC_API_KEY: exported };
  const { stdout } = await root.cli(["providers", "list"], { env });
  expect(stdout).toMatch(/^\* anthropic +claude-opus-5-5 +\$4 \/ \$20 +ANTHROPIC_API_KEY /m);
  expect(stdout).toMatch(/^ {2}openai +unheard-of +price unknown +stored +not measured$/m);

  const json = (await root.cli(["providers", "list", "--json"], { env })).stdout;
  expect(JSON.parse(json)[0]).toMatchObject({ provider: "anthropic", active: true, usd_per_1m: { input: 4 } });
  for (const key of [stored, exported]) expect(repeatsSecret(stdout + json, key)).toBe(false);
});

describe("providers use", () => {
  test("saves the choice, and says what is missing or stronger", async () => {
    const repo = newRepo();
    const local = await repo.cli(["providers", "use", "ollama", "--model", "mine", "--local"]);
    expect(local).toMatchObject({ status: 0, stderr: "" });
    expect(repo.read(".commitbrief/config.yml")).toContain("model: mine");
    expect(repo.git("status", "--porcelain")).toBe("");

    const { stderr } = await repo.cli(["providers", "use", "OpenAI"]);
    expect(repo.box.home.read(".commitbrief/config.yml")).toContain("provider: openai");
    expect(stderr).toContain("also sets provider, and wins here");
    expect(stderr).toContain("OPENAI_API_KEY is not set");
  });

  test("writes nothing for an unknown name, or into a tracked file", async () => {
    const repo = newRepo();
    repo.seed({ ".commitbrief/config.yml": "version: 1\n" });
    expect(await repo.cli(["providers", "use", "claude"])).toMatchObject({ status: 2 });
    expect((await repo.cli(["providers", "use", "openai", "--local"])).stderr).toContain("git tracks");
    expect([repo.git("status", "--porcelain"), repo.box.home.exists(".commitbrief")]).toEqual(["", false]);
  });
});
