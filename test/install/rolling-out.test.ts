// Follows docs/rolling-out.md, by running the commands on that page with the real npm and husky.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { builtPackage, MANIFEST } from "../support/package.ts";
import { newRepoWithOrigin, type Place, PROJECT } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";
import { commit, expectCommitsGuarded, expectPushesGuarded, log, logged } from "./support.ts";

const blocks = (page: string, language: string) =>
  fs.readFileSync(path.join(PROJECT, "docs", page), "utf8").match(new RegExp(`(?<=\`\`\`${language}\n)[^\`]*`, "g"));

const GITLEAKS_LINE = "gitleaks git --staged\n";
const GITLEAKS_CONFIG = `[extend]
useDefault = true

[[rules]]
id = "shop-token"
regex = '''shop-[0-9]{8}'''
`;

/** A team with husky, a gitleaks rule of its own, one old finding that it has ignored and one that it has not. */
function teamWithGitleaks() {
  const repo = newRepoWithOrigin();
  const source = builtPackage(repo.at("../source"));
  source.run("npm", ["pack", ".", "./node_modules/husky", "--ignore-scripts"]);
  const [husky] = fs.readdirSync(source.dir).filter((name) => name.startsWith("husky-"));
  repo.box.env.npm_config_offline = "true";
  repo.seed({
    "package.json": JSON.stringify({
      name: "shop",
      scripts: { prepare: "husky" },
      devDependencies: { husky: source.path(husky) },
    }),
    ".gitignore": "node_modules\n",
    ".husky/pre-commit": `${GITLEAKS_LINE}${log("lint")}\n`,
    ".gitleaks.toml": GITLEAKS_CONFIG,
    ".gitleaksignore": "ignored.txt:shop-token:1\n",
    "ignored.txt": "shop-48291375\n",
    "test/fixture.js": leakLine(fake.stripe()),
  });
  repo.git("push", "origin", "main");
  repo.git("clone", "--quiet", "../origin.git", "../teammate");
  expect(repo.run("npm", ["install"]).status).toBe(0);
  return { repo, teammate: repo.at("../teammate"), tarball: source.path(`commitbrief-${MANIFEST.version}.tgz`) };
}

test("a team goes from gitleaks and husky to guarded clones, worktrees, agents and CI", () => {
  const { repo, teammate, tarball } = teamWithGitleaks();
  const remaining = [...blocks("rolling-out.md", "sh")];
  const next = (place: Place, values = {}, expected = 0) => {
    const script = remaining.shift().replace(/GIT_URL|FINGERPRINT/g, (name) => values[name]);
    const { status, output } = place.run("sh", ["-ec", script]);
    expect(status, `${script}${output}`).toBe(expected);
    return output;
  };

  expect(next(repo, { GIT_URL: tarball })).toContain("1 rule and 0 global allowlists taken over");
  const report = next(repo, {}, 1);
  expect([report.includes("test/fixture.js"), report.includes("ignored.txt")]).toEqual([true, false]);
  next(repo, { FINGERPRINT: /\b[0-9a-f]{16}\b/.exec(report)[0] });
  repo.write({ ".husky/pre-commit": repo.read(".husky/pre-commit").replace(GITLEAKS_LINE, "") });
  next(repo);
  repo.write({ ".github/workflows/commitbrief.yml": blocks("ci.md", "yaml")[0] });
  next(repo);
  expect(next(teammate)).toContain("All is well");
  expect(remaining).toEqual([]);

  expect(teammate.git("status", "--porcelain")).toBe("");
  expect(teammate.run("node_modules/.bin/commitbrief", ["leaks", "--all"]).status).toBe(0);
  expectCommitsGuarded(teammate);
  expect(logged(teammate)).toEqual(["lint"]);

  teammate.git("worktree", "add", "../linked");
  const linked = teammate.at("../linked");
  expectPushesGuarded(linked);
  linked.stage({ "order.txt": "shop-90317264\n" });
  expect(commit(linked)).toMatchObject({ status: 1, stderr: expect.stringContaining("order.txt:1  shop-token") });

  const { command } = JSON.parse(linked.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git commit -n" } };
  expect(linked.run("sh", ["-c", command], { input: JSON.stringify(call) }).stdout).toContain('"deny"');

  // The workflow's one step is this script.
  const ci = () => linked.run("sh", [path.join(PROJECT, "action/check.sh"), "origin/main~", "HEAD"]);
  expect(ci().status).toBe(0);
  linked.git("commit", "--no-verify", "-m", "skip the hook");
  expect(ci()).toMatchObject({ status: 1, stdout: expect.stringContaining("order.txt") });
});
