// Real git and the built program in a throwaway directory with its own HOME.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { openRepository } from "../../src/git/repository.ts";

export const PROJECT = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(PROJECT, "dist/cli.cjs");

export type Files = Record<string, string | Uint8Array | null>;
export type RunOptions = { input?: string | Uint8Array; env?: Record<string, string | undefined> };
export type Ran = { status: number | null; stdout: string; stderr: string; output: string };

/** A directory in a sandbox, usually a repository. */
export class Place {
  constructor(
    readonly box: Sandbox,
    readonly dir: string,
  ) {}

  path(file: string) {
    return path.resolve(this.dir, file);
  }

  at(dir: string) {
    return new Place(this.box, this.path(dir));
  }

  exists(file: string) {
    return fs.existsSync(this.path(file));
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  /** A content of null deletes the file. */
  write(files: Files, mode = 0o644) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.rmSync(this.path(name), { force: true });
      if (content !== null) fs.writeFileSync(this.path(name), content, { mode });
    }
  }

  script(name: string, body: string) {
    this.write({ [name]: `#!/bin/sh\n${body}\n` }, 0o755);
  }

  run(command: string, args: string[], { input = "", env }: RunOptions = {}): Ran {
    const options = { cwd: this.dir, env: { ...this.box.env, ...env }, input, maxBuffer: Infinity, timeout: 100_000 };
    const { error, status, stdout, stderr } = spawnSync(command, args, { ...options, encoding: "utf8" });
    if (error && status === null) throw error;
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** Like `run`, but leaves this process free to answer from a loopback server. */
  runAsync(command: string, args: string[], { input = "", env }: RunOptions = {}): Promise<Ran> {
    const child = spawn(command, args, { cwd: this.dir, env: { ...this.box.env, ...env } });
    const text = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (chunk) => {
        text[stream] += chunk;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    return new Promise((resolve, reject) => {
      child
        .on("error", reject)
        .on("close", (status) => resolve({ status, ...text, output: text.stdout + text.stderr }));
    });
  }

  cli(args: string[], options?: RunOptions) {
    return this.runAsync(process.execPath, [CLI, ...args], options);
  }

  /** A git command that has to succeed. */
  git(...args: string[]) {
    const { status, stdout, output } = this.run("git", args);
    expect(status, `git ${args.join(" ")}: ${output}`).toBe(0);
    return stdout.trim();
  }

  stage(files: Files) {
    this.write(files);
    this.git("--literal-pathspecs", "add", "--force", "--", ...Object.keys(files));
  }

  /** Commits without running hooks, and returns the commit's id. */
  seed(files: Files, message = "change") {
    this.stage(files);
    this.git("commit", "--no-verify", "--quiet", "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  /** The repository as the source code sees it. */
  open() {
    return openRepository({ cwd: this.dir, env: this.box.env });
  }
}

/** Create one inside a test; it is removed when the test ends. */
export class Sandbox {
  readonly root = new Place(this, fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "commitbrief-test-"))));
  readonly home = this.root.at("home");
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.home.dir,
    TMPDIR: this.root.dir,
    TZ: "UTC",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: this.root.dir,
    GIT_ALLOW_PROTOCOL: "file",
  };

  constructor() {
    this.home.write({
      ".gitconfig":
        "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n",
    });
    onTestFinished(() => fs.rmSync(this.root.dir, { recursive: true, force: true, maxRetries: 3 }));
  }

  /** A repository with no commit. */
  init(name: string, ...initArgs: string[]) {
    this.root.git("init", "--quiet", ...initArgs, name);
    return this.root.at(name);
  }
}

/** A repository with one clean commit, in a sandbox of its own. */
export function newRepo() {
  const repo = new Sandbox().init("project");
  repo.seed({ "app.js": filler(10) });
  return repo;
}

/** Like `newRepo`, with a bare `origin` beside it that has the commit too. */
export function newRepoWithOrigin() {
  const repo = newRepo();
  repo.git("remote", "add", "origin", repo.box.init("origin.git", "--bare").dir);
  repo.git("push", "--quiet", "--no-verify", "origin", "main");
  return repo;
}

/** Harmless, distinct lines of source. */
export function filler(count: number, name = "value") {
  return Array.from({ length: count }, (_, index) => `const ${name}${index} = ${index};\n`).join("");
}
