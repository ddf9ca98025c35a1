// Plants secrets wherever text comes from, runs every command, and searches all that the program wrote or sent.
import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { GitHubServer, PULL_URL } from "./forge/github-server.ts";
import { connect } from "./mcp/client.ts";
import { snapshot } from "./support/crashes.ts";
import { installHooks } from "./support/hooks.ts";
import { findingsReply, type ModelRequest, useModel } from "./support/model-server.ts";
import { filler, newRepoWithOrigin, type Place } from "./support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "./support/secrets.ts";
import { needPrograms } from "./support/tools.ts";

const randomWord = () => `q7${randomBytes(15).toString("base64url").replace(/[-_]/g, "x")}Z`;

const planted = {
  added: fake.github(),
  password: randomWord(),
  custom: `INT-${randomBytes(10).toString("hex")}`,
  removed: fake.stripe(),
  context: fake.pem(),
  history: fake.aws(),
  commitMessage: fake.github(),
  tagMessage: fake.stripe(),
  fileName: fake.github(),
  branchName: fake.github(),
  author: fake.github(),
  config: fake.github(),
  urlPassword: randomWord(),
  rules: fake.github(),
  reply: fake.stripe(),
  errorBody: fake.github(),
  argument: fake.github(),
};

const BUG = "const last = items[items.length];";
const ECHO = `It holds ${planted.reply}, ${planted.added} and ${planted.custom}.`;
const FORMATS = ["--verbose", "--json", "--sarif", "--markdown"];
const REVIEW = "review --allow-secrets";
const NAMED_FILE = `${planted.fileName}.test.js`;

/** A bare password can be known only from a line that names it, so the reply has it when the diff has such a line. */
function echoingReply({ user }: ModelRequest) {
  const text = /^[-+ ]\d*\|.*_password/m.test(user) ? `${ECHO} Also ${planted.password}.` : ECHO;
  const finding = { severity: "critical", line: 2, evidence: BUG, title: text, description: text, suggestion: text };
  return findingsReply(finding, { ...finding, file: planted.reply, rule_id: planted.reply, evidence: text });
}

/** `origin` has the first version; the branch `feature` and the index each change it. */
function plantedRepository() {
  const repo = newRepoWithOrigin();
  const app = (line: string) => `${filler(1)}${line}\nconst key = \`${planted.context}\`;\n`;
  repo.seed({
    "app.js": app(leakLine(planted.removed)),
    "COMMITBRIEF.md": `Our token is ${planted.rules}.\n`,
    ".commitbriefrc.json": JSON.stringify({
      guard: { secret_patterns: [{ name: "Internal", regex: "INT-[0-9a-f]{20}" }] },
    }),
  });
  repo.git("push", "--quiet", "origin", "main");
  repo.git("switch", "--quiet", "--create", "feature");
  repo.git("config", "user.name", planted.author);
  repo.seed({ "old.js": leakLine(planted.history) }, `Use ${planted.commitMessage}`);
  const change = (name: string) => ({
    "app.js": app(`${BUG}\nconst ${name}_password = "${planted.password}";`),
    [`${name}/${NAMED_FILE}`]: `test("waits", async () => {\n  await sleep(500);\n});\n${leakLine(planted.added)}`,
    [`${name}/${planted.fileName}.png`]: "\0",
    [`${name}/notes.txt`]: `${planted.custom}\n`,
  });
  repo.seed({ ...change("db"), "old.js": null });
  repo.git("branch", planted.branchName);
  repo.git("tag", "--message", `Signed with ${planted.tagMessage}`, "v1");
  repo.stage({ ...change("mail"), "app.js": change("mail")["app.js"].replace(BUG, `${BUG} // again`) });
  return repo;
}

function storedFiles(repo: Place) {
  const stored = { ...snapshot(repo.path(".git/commitbrief"), /\.(cjs|v8)$/), ...snapshot(repo.path(".commitbrief")) };
  return Object.entries(stored).map(([name, { content = "" }]) => [name, content] as const);
}

test("no command repeats a secret in its output, a stored file or a request", async (context) => {
  needPrograms(context, "gh");
  const repo = plantedRepository();
  const model = await useModel(repo, echoingReply);
  const github = await new GitHubServer(repo).start();
  const secrets = Object.entries({ ...planted, apiKey: model.key });

  const search = (where: string, text: string, except?: string) => {
    const repeated = secrets.filter(([name, secret]) => name !== except && repeatsSecret(text, secret));
    expect(
      repeated.map(([name]) => name),
      `${where}\n${text}`,
    ).toEqual([]);
  };
  const check = async (program: "git" | "commitbrief", status: number, lines: string[]) => {
    const runs = lines.map(async (line) => {
      const args = line.split(" ");
      const ran = await (program === "git" ? repo.runAsync("git", args) : repo.cli(args));
      search(line, ran.output);
      // The status shows that the command went the way that was meant.
      expect(ran.status, `${line}\n${ran.output}`).toBe(status);
    });
    await Promise.all(runs);
    for (const [name, content] of storedFiles(repo)) {
      // That snapshot is a private copy of the config.
      search(name, name + content, name.endsWith("config.json") ? "config" : undefined);
    }
  };
  const run = (status: number, ...lines: string[]) => check("commitbrief", status, lines);
  const inEachFormat = (line: string) => FORMATS.map((format) => `${line} ${format}`);
  const mcp = await connect(repo);
  const call = async (tool: string, args = {}) => search(`MCP ${tool}`, (await mcp.call(tool, args)).everything);

  installHooks(repo, "--review-on-push");
  await run(
    1,
    ...inEachFormat("leaks"),
    "leaks --staged --compact",
    "leaks v1 --no-worktree",
    "review --json",
    "guard",
  );
  await run(0, ...inEachFormat(REVIEW), `${REVIEW} --show-prompt`, `${REVIEW} --author ghp --json`);
  await run(
    0,
    "dry-run --verbose",
    "dry-run --json",
    "map --all",
    "map --branches",
    `remote pr ${PULL_URL} --allow-secrets`,
  );
  await run(1, ...inEachFormat("guard --cached"));
  await check("git", 1, ["commit --message more", `push origin feature v1 ${planted.branchName}`]);
  for (const tool of ["leaks", "review", "guard"]) await call(tool);
  await call("guard", { cached: true });

  // With the secrets allowed, the hooks go on to the stored findings and the model.
  const allowed = { guard: { secret_allow: [{ path: "**", reason: `like ${planted.config}` }] } };
  model.configure(repo, allowed);
  await check("git", 1, ["commit --message more", "push origin feature"]);
  await call("review");
  await run(
    0,
    "review --update-baseline",
    "config show --json",
    "config get guard",
    "providers list",
    "cache stats",
    "doctor",
  );

  model.reply(`Sorry. ${ECHO}`);
  await run(0, "review --no-cache --verbose", "review --no-cache --json");
  model.reply({ status: 400, body: { error: { message: `${planted.errorBody} ${model.key}` } } });
  await run(2, "review --no-cache --verbose");
  model.reply({ status: 400, body: `${planted.errorBody} ${model.key}` });
  await run(2, "providers test");
  github.intercept = () => [500, { message: planted.errorBody }];
  await run(2, `remote pr ${PULL_URL}`);

  const typed = planted.argument;
  await run(2, `review ${typed}`, `leaks --fail-on ${typed}`, `map ${typed}`, `config set ${typed} 1`);
  await run(2, `guard --from-json ${typed}`);
  await call("review", { diff: [typed] });

  model.configure(repo, {}, { base_url: model.url.replace("//", `//dev:${planted.urlPassword}@`) });
  await run(2, "providers list");
  model.configure(repo);
  await run(0, "init", "upgrade --check", "cache prune");
  await run(2, "setup");
  installHooks(repo.at("../origin.git"));
  await check("git", 1, ["push --no-verify origin feature v1"]);
  for (const broken of [`${planted.config}: 1`, `provider: *${planted.config}`]) {
    repo.write({ ".commitbriefrc.json": null, ".commitbriefrc.yml": broken });
    await run(2, "trust");
    await run(1, "doctor");
    await check("git", 1, ["commit --message more"]);
  }

  await run(0, "uninstall-hooks");

  expect(model.requests.length).toBeGreaterThan(5);
  for (const { url, raw } of model.requests) search("A request to the model", url + raw);
  expect(github.reviews).toHaveLength(1);
  search("The review on GitHub", JSON.stringify(github.reviews));
}, 300_000);
