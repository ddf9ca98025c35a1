import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkData, parseData } from "../../src/config/data-file.ts";
import { resolveConfig } from "../../src/config/resolve.ts";
import { configFileSchema } from "../../src/config/schema.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { describeError, isUserError } from "../../src/support/errors.ts";
import { type Files, newRepo, type Place } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

const resolve = (repo: Place, env = {}) => resolveConfig({ cwd: repo.dir, env: { ...repo.box.env, ...env } });

function repoWith(files: Files) {
  const repo = newRepo();
  repo.write(files);
  return repo;
}

const errorFor = (files: Files) => resolve(repoWith(files)).then(() => "no error", describeError);

test("later sources win field by field", async () => {
  const repo = repoWith({
    ".commitbriefrc.yml": "provider: openai\ncache: { ttl_days: 2, max_size_mb: 20 }\n",
    ".commitbrief/config.yml": "cache: { ttl_days: 3 }\n",
  });
  repo.box.home.write({ ".commitbrief/config.yml": "cache: { enabled: false, ttl_days: 1, max_size_mb: 10 }\n" });
  const { config, entries } = await resolve(repo, { COMMITBRIEF_PROVIDER: "Gemini", COMMITBRIEF_MODEL: "small" });
  expect(config.cache).toEqual({ enabled: false, ttl_days: 3, max_size_mb: 20 });
  expect(config).toMatchObject({ provider: "gemini", providers: { gemini: { model: "small" } } });
  expect(entries.find(({ path }) => path.at(-1) === "max_size_mb")?.source).toBe(repo.path(".commitbriefrc.yml"));
});

test.for([
  ["package.json", '{ "name": "x", "commitbrief": { "cache": { "ttl_days": 3 } } }'],
  [".commitbriefrc", '{\n\t"cache": { "ttl_days": 3 }\n}'],
  [".commitbriefrc.json", '\ufeff{ "$schema": "x", "cache": { "ttl_days": 3 } }\r\n'],
  [".commitbriefrc.yaml", "\ufeff---\r\n\r\ncache:\r\n  ttl_days: '3'\r\nguard:\r\n"],
  [".config/commitbriefrc.yml", "cache:\n  ttl_days: 3\n  enabled: Yes\noutput: { color: NEVER }"],
] as const)("reads %s as people save it", async ([file, content]) => {
  const repo = repoWith({ [file]: content, "src/index.js": "" });
  expect((await resolve(repo.at("src"))).config.cache).toEqual({ enabled: true, ttl_days: 3, max_size_mb: 0 });
});

test("passes over empty files and a broken package.json, and says when a file is shadowed", async () => {
  const { config, notices } = await resolve(
    repoWith({
      "package.json": "{ <<<<<<<",
      ".commitbriefrc": "# nothing yet\n",
      ".commitbriefrc.yaml": "cache: { ttl_days: 1 }",
      ".commitbriefrc.yml": "cache: { ttl_days: 2 }",
    }),
  );
  expect(config.cache.ttl_days).toBe(1);
  expect(notices).toEqual([expect.stringContaining(".commitbriefrc.yml is not read")]);
});

test("patterns and allowances add up, for the hooks too", async () => {
  const lists = (name: string) =>
    `guard: { secret_patterns: [{ name: ${name}, regex: x }], secret_allow: [{ path: ${name} }] }`;
  const repo = repoWith({ ".commitbriefrc.yml": lists("team"), ".commitbrief/config.yml": lists("clone") });
  repo.box.home.write({ ".commitbrief/config.yml": lists("home") });
  for (const { guard } of [(await resolve(repo)).config, await loadOfflineConfig(await repo.open())]) {
    expect(guard.secret_patterns.map(({ name }) => name)).toEqual(["home", "team", "clone"]);
    expect(guard.secret_allow.map(({ path }) => path)).toEqual(["home", "team", "clone"]);
  }
});

test("a linked worktree has the main one's personal config, and a sparse checkout has the team's", async () => {
  const repo = repoWith({ ".commitbrief/config.yml": "cache: { ttl_days: 3 }" });
  repo.seed({ ".config/commitbriefrc.yml": "cache: { max_size_mb: 5 }", "src/a.js": "" });
  repo.git("worktree", "add", "--quiet", "../linked");
  const linked = repo.at("../linked");
  linked.git("sparse-checkout", "set", "src");
  expect(linked.exists(".config")).toBe(false);
  expect((await loadOfflineConfig(await linked.open())).cache).toMatchObject({ ttl_days: 3, max_size_mb: 5 });
});

test("the Go tool's other keys load, and are listed", async () => {
  const content = "output: { stream: true }\ncommit: { type: plain }\nproviders: { openai: { api_key: '' } }\n";
  const { withoutEffect, config } = await resolve(repoWith({ ".commitbrief/config.yml": content }));
  expect(withoutEffect.map(({ path }) => path.join("."))).toEqual(["output.stream", "commit"]);
  expect(config.output).toEqual({ lang: "en", color: "auto" });
});

describe("errors", () => {
  test.for([
    ["cache:\n  enabled: true\n  ttl_day: 3\n", /rc.yml:3: unknown key "cache.ttl_day".*\n.*"cache.ttl_days"/],
    ["providers:\n  antropic: { model: x }\n", /rc.yml:2: .*\n.*"providers.anthropic"/],
    ["\nreview:\n  timeout: soon\n", /rc.yml:3: review.timeout must be a time/],
    ["version: 2\n", /rc.yml:1: version must be 1/],
    ["review:\n  sandbox_command: go test\n", /rc.yml:2: review.sandbox_command must be a list/],
    ["review:\n  sandbox_command: { '*.go': [go, '{{.Name}}'] }\n", /unknown placeholder/],
    ["guard:\n  secret_patterns:\n    - name: Ours\n      regex: '('\n", /rc.yml:4: .*"Ours"/],
    ["guard:\n  secret_allow:\n    - reason: all of them\n", /rc.yml:3: .*path, pattern or fingerprint/],
    ['guard: { secret_patterns: [{ name: a, regex: "\\bINT" }] }', /rc.yml:1: .*backspace.*single quotes/],
    ["guard: { secret_patterns: [{ name: a, regex: /INT-\\d+/i }] }", /has slashes around it/],
    ["guard: { secret_patterns: [{ name: a, path: '*.pem' }] }", /looks like a glob/],
    ["guard: { secret_allow: [{ path: '^test/.*' }] }", /looks like a regular expression/],
    ["cache:\n  ttl_days: 1\n  ttl_days: 2\n", /rc.yml:3: .*duplicated/],
    ["version: 1\nprovider:\u00a0none\ncache: {}\n", /rc.yml:2: .*no-break space/],
    ["- provider\n", /rc.yml:1: the file must hold keys/],
    [Buffer.from("\ufeffprovider: none\n", "utf16le"), /not UTF-8/],
    ["[".repeat(100_000), /not valid YAML/],
    [`#${" ".repeat(5 << 20)}`, /limit of 4 MiB/],
  ] as const)("case %# names file, line and cause", async ([content, expected]) => {
    expect(await errorFor({ ".commitbriefrc.yml": content })).toMatch(expected);
  });

  test("in JSON have a line too", async () => {
    expect(await errorFor({ ".commitbriefrc.json": '{\n"version": 1,\n}' })).toMatch(/rc.json:3: .*not valid JSON/);
    const inPackage = '{\n"commitbrief": {\n"cach": {}\n}\n}';
    expect(await errorFor({ "package.json": inPackage })).toMatch(/package.json:3: unknown key "cach"/);
  });

  test.for([
    "providers:\n  openai:\n    api_key: KEY\n   model: x\n",
    "providers: { openai: { api_key:KEY } }",
    "providers: { openai: { api_key: *KEY } }",
    "providers: { openai: { api_key: !KEY x } }",
    "providers: { openai: { base_url: 'https://me:KEY@example.com' } }",
    "provider: KEY",
  ])("never quote a value: %j", async (template) => {
    const key = fake.github();
    const message = await errorFor({ ".commitbriefrc.yml": template.replace("KEY", key) });
    expect(message).toContain(".commitbriefrc.yml:");
    expect(repeatsSecret(message, key)).toBe(false);
  });

  test("are the only way in which any text fails", () => {
    const piece = fc.constantFrom(
      "cache",
      "guard",
      "providers",
      "openai",
      "pricing",
      "secret_allow",
      "__proto__",
      "1",
      "~",
    );
    const glue = fc.constantFrom(": ", ":\n  ", ":\n    ", "\n", ": [", "]", ": {", "}", ", ", "\n- ", " &a ", " *a");
    fc.assert(
      fc.property(
        fc.array(fc.tuple(piece, glue), { maxLength: 8 }),
        fc.constantFrom("a.yml", "a.json"),
        (parts, name) => {
          const file = { name, text: parts.flat().join("") };
          try {
            checkData(configFileSchema, parseData(file), file);
          } catch (error) {
            expect(isUserError(error), String(error)).toBe(true);
          }
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe("repository code never runs", () => {
  const script = 'require("fs").writeFileSync("ran", "");';
  test.for([
    [{ "commitbrief.config.js": script }, 2],
    [{ ".commitbriefrc.cjs": script }, 2],
    [{ ".commitbriefrc.yml": "$import: x.cjs", "x.cjs": script }, 2],
    [{ ".config/config.js": script, "package.json": '{"cosmiconfig":{"$import":"x.cjs"}}', "x.cjs": script }, 0],
  ] as const)("%j", async ([files, status]) => {
    const repo = repoWith(files);
    const result = await repo.cli(["config", "show"]);
    expect(result.status).toBe(status);
    expect(result.stderr.includes("refused")).toBe(status === 2);
    expect(repo.exists("ran")).toBe(false);
  });
});

describe("the snapshot", () => {
  const SNAPSHOT = ".git/commitbrief/snapshots/config.json";

  test("follows an edit of the same size and time, a new file and a removed one", async () => {
    const repo = repoWith({ ".commitbriefrc.yml": "cache: { ttl_days: 1 }" });
    const days = async () => (await loadOfflineConfig(await repo.open())).cache.ttl_days;
    fs.utimesSync(repo.path(".commitbriefrc.yml"), 1, 1);
    expect(await days()).toBe(1);
    repo.write({ ".commitbriefrc.yml": "cache: { ttl_days: 2 }" });
    fs.utimesSync(repo.path(".commitbriefrc.yml"), 1, 1);
    expect(await days()).toBe(2);
    repo.write({ ".commitbrief/config.yml": "cache: { ttl_days: 3 }" });
    expect(await days()).toBe(3);
    repo.write({ ".commitbrief/config.yml": null, ".commitbriefrc.yml": null });
    expect(await days()).toBe(7);
  });

  test("is reused, holds no API key, and when damaged is only a miss", async () => {
    const key = fake.github();
    const repo = repoWith({ ".commitbrief/config.yml": `providers: { openai: { api_key: ${key}, model: m } }` });
    const model = async () => (await loadOfflineConfig(await repo.open())).providers.openai?.model;
    await model();
    const { ino } = fs.statSync(repo.path(SNAPSHOT));
    expect(await model()).toBe("m");
    expect(fs.statSync(repo.path(SNAPSHOT)).ino).toBe(ino);
    expect(repeatsSecret(repo.read(SNAPSHOT), key)).toBe(false);
    repo.write({ [SNAPSHOT]: repo.read(SNAPSHOT).slice(0, 200) });
    expect(await model()).toBe("m");
  });

  test("gives back a secret that a file spells out, and does not hold it", async () => {
    const key = fake.github();
    const repo = repoWith({
      ".commitbriefrc.yml": `guard: { secret_allow: [{ path: a, reason: "é \\"${key}\\"" }] }`,
      ".gitleaks.toml": `[allowlist]\nregexes = ['\\b${key}$']`,
    });
    const [fresh, stored] = [await loadOfflineConfig(await repo.open()), await loadOfflineConfig(await repo.open())];
    expect(stored).toEqual(fresh);
    expect(stored.guard.secret_allow[0].reason).toBe(`é "${key}"`);
    expect(repeatsSecret(repo.read(SNAPSHOT), key)).toBe(false);
  });
});
