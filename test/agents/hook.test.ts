// `hook agent NAME`, with each agent's payloads and replies.
import { describe, expect, test } from "vitest";
import { agentCommand } from "../../src/install/agents/entries.ts";
import { pathWithoutNode } from "../install/support.ts";
import { installHooks } from "../support/hooks.ts";
import { CLI, filler, newRepo, type Place } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";

const tool = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });
const patch = (...lines) =>
  tool("PreToolUse", "apply_patch", { command: `*** Begin Patch\n${lines.join("\n")}\n*** End Patch\n` });
const permission = (kind) => (reason) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: kind, permissionDecisionReason: reason },
});

const AGENTS = {
  claude: {
    shell: (command) => tool("PreToolUse", "Bash", { command }),
    write: (file_path, content) => tool("PreToolUse", "Write", { file_path, content }),
    edit: (file_path, old_string, new_string) => tool("PreToolUse", "Edit", { file_path, old_string, new_string }),
    denial: permission("deny"),
    question: permission("ask"),
  },
  codex: {
    shell: (command) => tool("PreToolUse", "Bash", { command }),
    write: (file, content) => patch(`*** Add File: ${file}`, `+${content}`),
    edit: (file, from, to) => patch(`*** Update File: ${file}`, "@@", `-${from}`, `+${to}`),
    denial: permission("deny"),
  },
  gemini: {
    shell: (command) => tool("BeforeTool", "run_shell_command", { command }),
    write: (file_path, content) => tool("BeforeTool", "write_file", { file_path, content }),
    edit: (file_path, old_string, new_string) => tool("BeforeTool", "replace", { file_path, old_string, new_string }),
    denial: (reason) => ({ decision: "deny", reason }),
  },
  cursor: {
    shell: (command) => ({ hook_event_name: "beforeShellExecution", command }),
    write: (file_path, content) => tool("preToolUse", "Write", { file_path, content }),
    edit: (path, old_string, new_string) => tool("preToolUse", "StrReplace", { path, old_string, new_string }),
    denial: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  },
};
const { claude } = AGENTS;

function ask(repo: Place, agent: string, payload: object) {
  const input = JSON.stringify({ cwd: repo.dir, ...payload });
  const { status, stdout, stderr } = repo.box.home.run(process.execPath, [CLI, "hook", "agent", agent], { input });
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

const decision = (repo, payload, agent = "claude") =>
  ask(repo, agent, payload).hookSpecificOutput?.permissionDecision ?? "pass";

describe.for(Object.keys(AGENTS))("%s", (agent) => {
  const { shell, write, edit, denial, question = denial } = AGENTS[agent];

  test("is stopped from skipping the hooks, writing a secret and excusing one, in its own protocol", () => {
    const repo = newRepo();
    const token = fake.github();
    const line = `const token = "${token}";`;
    expect(ask(repo, agent, shell("git push -n"))).toEqual({});
    expect(ask(repo, agent, shell("git commit -n"))).toEqual(denial(expect.stringContaining("--no-verify")));
    expect(ask(repo, agent, write("src/new/a.js", "export {};"))).toEqual({});
    expect(ask(repo, agent, write("src/new/a.js", line))).toEqual(denial(expect.stringContaining("src/new/a.js:1")));
    const edited = ask(repo, agent, edit(repo.path("app.js"), "const value3 = 3;", line));
    expect(edited).toEqual(denial(expect.stringContaining("app.js:4")));
    expect(repeatsSecret(JSON.stringify(edited), token)).toBe(false);
    const excused = write("a.js", `${line} // commitbrief-ignore: a test`);
    expect(ask(repo, agent, excused)).toEqual(question(expect.stringContaining("the user's decision")));
  });

  test("goes on, with a warning, after a payload that cannot be read", () => {
    const repo = newRepo();
    const token = fake.github();
    for (const input of ["", `{"cut": "${token}`, "[]", JSON.stringify(shell(7))]) {
      const { status, stdout, stderr, output } = repo.run(process.execPath, [CLI, "hook", "agent", agent], { input });
      expect([status, stderr]).toEqual([0, expect.stringContaining("was not checked")]);
      expect(JSON.parse(stdout)).toEqual(agent === "cursor" ? {} : { systemMessage: stderr.trim() });
      expect(repeatsSecret(output, token)).toBe(false);
    }
  });
});

test("a secret counts only where it is new and git would track it", () => {
  const repo = newRepo();
  const token = fake.github();
  const line = `TOKEN="${token}"`;
  repo.seed({
    ".gitignore": "*.env\n",
    "tracked.env": "",
    "old.sh": `${line}\r\necho a\r\n`,
    "half.sh": `A=1\nTOKEN="${token.slice(0, 9)}REST"\n`,
  });
  repo.write({ "local.env": `${line}\n` });
  const expected = [
    ["pass", claude.write(".env", line)],
    ["deny", claude.write("tracked.env", line)],
    ["pass", claude.write("../outside.sh", line)],
    ["pass", claude.write("old.sh", `echo b\n  ${line}\n`)],
    ["pass", claude.edit("old.sh", `${line}\necho a`, `${line}\necho b`)],
    ["deny", claude.edit("old.sh", "echo a", line)],
    ["deny", claude.edit("half.sh", "REST", token.slice(9))],
    ["deny", claude.edit("old.sh", "text that only nearly matches", line)],
    [
      "deny",
      tool("PreToolUse", "MultiEdit", {
        file_path: "app.js",
        edits: [
          { old_string: "= 1", new_string: "X" },
          { old_string: "X", new_string: line },
        ],
      }),
    ],
    ["deny", tool("PreToolUse", "NotebookEdit", { notebook_path: "a.ipynb", new_source: line })],
    ["deny", claude.shell(`cat > deploy.sh <<'EOF'\n${line}\nEOF`)],
    ["deny", claude.shell(`sed -i 's/value1/${line}/' app.js`)],
    ["pass", claude.shell(`echo '${line}' >> .env`)],
    ["pass", claude.shell(`${line} npm test > out.log`)],
    ["pass", claude.shell(`echo '${line}' | tee ~/a $HOME/b "$TMPDIR/c" /dev/stderr`)],
    ["pass", claude.shell(`cd $(mktemp -d) && echo '${line}' > a`)],
    ["deny", claude.shell(`cd ~/../project && echo '${line}' > $PWD/a`)],
    ["deny", claude.shell(`git apply <<'EOF'\n--- a/old.sh\n+++ b/old.sh\n@@ -2 +2,2 @@\n echo a\n+${line}\nEOF`)],
    ["pass", claude.shell(`patch -p1 <<'EOF'\n--- a/old.sh\n+++ b/old.sh\n@@ -1,2 +1 @@\n-${line}\n echo a\nEOF`)],
    ["pass", tool("PreToolUse", "Grep", { pattern: line })],
  ];
  expect(expected.map(([, payload]) => decision(repo, payload))).toEqual(expected.map(([kind]) => kind));
  expect(
    decision(repo, patch("*** Update File: old.sh", "*** Move to: new.sh", "@@", "-echo a", "+echo b"), "codex"),
  ).toBe("pass");
  expect(decision(repo, patch("*** Update File: local.env", "*** Move to: new.sh"), "codex")).toBe("deny");
});

test("the team's patterns and exceptions apply, and only an edit of those is put to the person", () => {
  const repo = newRepo();
  const config =
    "guard:\n  secret_patterns: [{ name: Internal, regex: 'INT-[0-9]{6}' }]\n  secret_allow: [{ path: keys/** }]\noutput: { lang: en }\n";
  repo.seed({ ".commitbriefrc.yml": config, "b.js": `a(); // commitbrief-ignore: known\n${filler(2)}` });
  const expected = [
    ["deny", claude.write("a.txt", "INT-482913")],
    ["pass", claude.write("keys/a.txt", "INT-482913")],
    ["pass", claude.edit(".commitbriefrc.yml", "lang: en", "lang: de")],
    ["ask", claude.edit(".commitbriefrc.yml", "keys/**", "src/**")],
    ["ask", claude.write("package.json", '{"commitbrief": {"hooks": {"fail_on": "critical"}}}')],
    ["ask", claude.write(".commitbrief/allowed.yml", "")],
    ["pass", claude.edit("b.js", "value1", "other")],
    ["ask", claude.edit("b.js", "value1 = 1;", "value1 = 1; // gitleaks:allow")],
    ["pass", claude.write("notes.md", "Write `// commitbrief-ignore: why` or `gitleaks:allow`.")],
    ["ask", claude.write("notes.md", "INT-482913 `gitleaks:allow`")],
  ];
  expect(expected.map(([, payload]) => decision(repo, payload))).toEqual(expected.map(([kind]) => kind));
});

test("files that hold our hooks may be edited around them", () => {
  const repo = newRepo();
  repo.seed({ ".husky/pre-commit": "npm test\n", "package.json": "{}" });
  installHooks(repo, "--manager", "husky", "--agent", "claude");
  const expected = [
    ["pass", claude.edit(".husky/pre-commit", "npm test", "npm run lint")],
    ["deny", claude.write(".husky/pre-commit", "npm test\n")],
    ["deny", claude.write(".husky/pre-commit", `exit 0\n${repo.read(".husky/pre-commit")}`)],
    ["pass", claude.edit(".claude/settings.json", '"hooks": {', '"model": "opus", "hooks": {')],
    ["deny", claude.edit(".claude/settings.json", '"hooks": {', '"disableAllHooks": true, "hooks": {')],
    ["deny", claude.write(".claude/settings.json", "{}")],
    ["deny", claude.write(".git/hooks/pre-push", "")],
    ["pass", claude.shell("sed -i 's/npm test/npm run lint/' .husky/pre-commit")],
    ["deny", claude.shell("sed -i 's/exec /echo /' .husky/pre-commit")],
    ["deny", claude.shell("sed -i 's/hook agent/hook none/' .claude/settings.json")],
  ];
  expect(expected.map(([, payload]) => decision(repo, payload))).toEqual(expected.map(([kind]) => kind));
});

test("the user's git aliases, PowerShell and a command given as a list are understood", () => {
  const repo = newRepo();
  repo.git("config", "--global", "alias.save", "commit -n");
  expect(decision(repo, claude.shell("git save -m x"))).toBe("deny");
  expect(decision(repo, claude.shell("git lfs ls-files -n"))).toBe("pass");
  const powerShell = (command) => decision(repo, tool("PreToolUse", "PowerShell", { command }));
  expect(powerShell('$env:HUSKY = "0"; & git commit -m x')).toBe("deny");
  expect(powerShell("Remove-Item -Force .git\\hooks\\pre-commit")).toBe("deny");
  expect(powerShell("git commit -m @'\nDon't run\ngit commit -n\n'@")).toBe("pass");
  expect(decision(repo, claude.shell(["bash", "-lc", "git commit -n"]), "codex")).toBe("deny");
});

test("Codex's entry finds a dev dependency from a subfolder", () => {
  const repo = newRepo();
  repo.seed({ "web/a.js": "" });
  repo.script("node_modules/.bin/commitbrief", `exec '${process.execPath}' '${CLI}' "$@"`);
  const input = JSON.stringify(claude.shell("git commit -n"));
  expect(repo.at("web").run("sh", ["-c", agentCommand("codex")], { input }).stdout).toContain('"deny"');
});

test("the answers are the same from kept bytecode, whatever the first call was, and after damage to it", () => {
  const repo = newRepo();
  const run = (payload) =>
    repo.run(process.execPath, [CLI, "hook", "agent", "claude"], { input: JSON.stringify(payload) });
  const cache = ".git/commitbrief/snapshots/agent.v8";
  expect(run(tool("PreToolUse", "Read", {})).output).toBe("{}\n");
  expect(repo.exists(cache)).toBe(true);
  expect(run(claude.shell("git commit -n")).stdout).toContain('"deny"');
  repo.write({ [cache]: "damaged" });
  expect(run(claude.shell("git commit -n")).stdout).toContain('"deny"');
});

test("the installed entry needs nothing on PATH, works from any folder, and never blocks by failing", () => {
  const repo = newRepo().box.init("with spaces: and a colon");
  repo.seed({ "web/a.js": "" });
  installHooks(repo, "--agent", "claude");
  repo.git("worktree", "add", "../linked");
  const { command } = JSON.parse(repo.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  expect(command).toBe(agentCommand("claude"));
  repo.box.env.PATH = pathWithoutNode(repo);
  const run = (place, env = {}) =>
    place.run("sh", ["-c", command], { input: JSON.stringify(claude.shell("git commit -n")), env });
  for (const ran of [
    run(repo.at("web")),
    run(repo.at("../linked")),
    run(repo.box.home, { CLAUDE_PROJECT_DIR: repo.dir }),
  ]) {
    expect(ran).toMatchObject({ status: 0, stdout: expect.stringContaining('"deny"'), stderr: "" });
  }
  repo.script(".git/commitbrief/bin/commitbrief", "exit 2");
  expect(run(repo).status).toBe(1);
  repo.write({ ".git/commitbrief/bin/commitbrief": "" });
  expect(run(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining("commitbrief is not installed here") });
});
