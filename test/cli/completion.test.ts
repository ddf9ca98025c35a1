// Tab is pressed in real shells: bash and zsh on a terminal, fish through `complete -C`.
import { expect, test } from "vitest";
import { newRepo, type Place } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";

/** What is typed before Tab, and the last word that the command then receives. */
const CASES = {
  lea: "leaks",
  "install-h": "install-hooks",
  "--unst": "--unstaged",
  "leaks --no-work": "--no-worktree",
  "map --js": "--js",
  "cache pr": "prune",
  "config set --lo": "--local",
  "config get cache.tt": "cache.ttl_days",
  "config get cache.ttl_days cache.tt": "cache.tt",
  "providers use oll": "ollama",
  "completion z": "zsh",
  "leaks --fail-on cri": "critical",
  "leaks --fail-on=cri": "--fail-on=critical",
  "leaks --color=never --fail-on high --sar": "--sarif",
  "--text config leaks --patt": "--patterns",
  "leaks --author ap": "ap",
  "review -f app.": "app.js",
  "review --file two": "two words.txt",
  "review --dir ap": "apps",
  "map top": "topic",
  "map main..top": "main..topic",
  "guard --diff main...top": "main...topic",
  "map odd": "odd$(>ran)",
};

async function repoWithScript(shell: string, file: string) {
  const repo = newRepo();
  repo.write({ "two words.txt": "", "apps/main.txt": "" });
  repo.git("branch", "topic");
  repo.git("branch", "odd$(>ran)");
  const { status, stdout } = await repo.cli(["completion", shell]);
  expect(status).toBe(0);
  repo.box.home.write({ [file]: stdout });
  return repo;
}

function expectCompleted(repo: Place, lastWords: string) {
  const words = lastWords.split("\n").map((word) => word.replace(/\/$/, ""));
  expect(Object.fromEntries(Object.keys(CASES).map((typed, at) => [typed, words[at]]))).toEqual(CASES);
  expect(repo.exists("ran")).toBe(false);
}

test.for([
  { how: "bash", file: "script", start: "bash --norc -i", load: "source ~/script" },
  { how: "zsh, sourced", file: "script", start: "zsh -fi", load: "autoload compinit; compinit -u; source ~/script" },
  {
    how: "zsh, from fpath",
    file: "f/_commitbrief",
    start: "zsh -fi",
    load: "fpath+=~/f; autoload compinit; compinit -u",
  },
])("completes in $how", async ({ file, start, load }, context) => {
  const [shell = ""] = start.split(" ");
  needPrograms(context, shell, "script");
  const repo = await repoWithScript(shell, file);
  const record = `commitbrief() { printf '%s\\n' "\${@: -1}" >>~/words; }`;
  const keys = [load, record, ...Object.keys(CASES).map((typed) => `commitbrief ${typed}\t`), "exit\n"];
  repo.run("script", ["-qec", start, "/dev/null"], { input: keys.join("\n"), env: { TERM: "xterm" } });
  expectCompleted(repo, repo.box.home.read("words"));
});

test("completes in fish", async (context) => {
  needPrograms(context, "fish");
  const repo = await repoWithScript("fish", "script");
  const program = `function commitbrief; end; source ~/script
    for typed in $argv
      set -l found (complete -C "commitbrief $typed" | cut -f1)
      test (count $found) = 1; and echo $found; or string split ' ' -- $typed | tail -1
    end`;
  expectCompleted(repo, repo.run("fish", ["--no-config", "-c", program, "--", ...Object.keys(CASES)]).stdout);
});

test("names the shells that it knows", async () => {
  expect(await newRepo().cli(["completion", "csh"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("bash, zsh, fish"),
  });
});
