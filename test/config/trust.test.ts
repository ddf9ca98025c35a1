import fs from "node:fs";
import { expect, test } from "vitest";
import { loadSettings } from "../../src/config/resolve.ts";
import { newRepo, type Place } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

const RISKY = `
providers: { openai: { base_url: "http://127.0.0.1:1", api_key_env: OTHER, model: kept } }
guard: { secret_scan: false }
review: { sandbox_command: [make, test] }
`;

const settings = async (repo: Place) => loadSettings(await repo.open());

test("tracked values are inert until trusted, again once changed, and after --revoke", async () => {
  const repo = newRepo();
  repo.seed({ ".commitbriefrc.yml": RISKY });
  const before = await settings(repo);
  expect(before.config.providers.openai).toEqual({ model: "kept" });
  expect(before.config).toMatchObject({ guard: { secret_scan: true }, review: { sandbox_command: [] } });
  expect(before.notices).toHaveLength(4);

  const unasked = await repo.cli(["trust"]);
  expect(unasked).toMatchObject({ status: 2, stdout: expect.stringContaining('["make","test"]') });
  expect((await repo.cli(["trust", "--yes"])).status).toBe(0);
  expect(await settings(repo)).toMatchObject({
    notices: [],
    config: { review: { sandbox_command: ["make", "test"] } },
  });

  repo.write({ ".commitbriefrc.yml": RISKY.replace("make", "rm") });
  expect((await settings(repo)).config).toMatchObject({
    guard: { secret_scan: false },
    review: { sandbox_command: [] },
  });

  await repo.cli(["trust", "--revoke"]);
  expect((await settings(repo)).notices).toHaveLength(4);
});

test("the personal file needs no trust until git tracks it", async () => {
  const repo = newRepo();
  repo.write({ ".commitbrief/config.yml": RISKY });
  expect((await settings(repo)).notices).toEqual([]);
  repo.git("add", ".commitbrief");
  expect((await settings(repo)).notices).toHaveLength(4);
});

test("a tracked link does not make a file personal", async () => {
  const repo = newRepo();
  repo.write({ "elsewhere/config.yml": RISKY });
  fs.symlinkSync("elsewhere", repo.path(".commitbrief"));
  repo.git("add", "--all");
  expect((await settings(repo)).notices).toHaveLength(4);
});

test("an inert value leaves the user's own in force", async () => {
  const repo = newRepo();
  repo.box.home.write({ ".commitbrief/config.yml": "providers: { openai: { base_url: 'http://127.0.0.1:2' } }" });
  repo.seed({ ".commitbriefrc.yml": RISKY });
  expect((await settings(repo)).config.providers.openai?.base_url).toBe("http://127.0.0.1:2");
});

test("a secret in a value is masked when it is shown, and is not stored", async () => {
  const key = fake.github();
  const repo = newRepo();
  repo.seed({ ".commitbriefrc.yml": `review: { sandbox_command: [make, TOKEN=${key}] }` });
  const { status, output } = await repo.cli(["trust", "--yes"]);
  expect([status, output]).toEqual([0, expect.stringContaining('["make","TOKEN=[REDACTED]"]')]);
  expect(repeatsSecret(output + repo.read(".git/commitbrief/trust.json"), key)).toBe(false);
});
