import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** The command that starts the built program. */
export const COMMITBRIEF = [process.execPath, path.resolve("dist/cli.cjs")] as const;

/** A directory in which a case sets its scene. Every command has to succeed. */
export class Folder {
  constructor(
    readonly dir: string,
    readonly env: NodeJS.ProcessEnv,
  ) {
    mkdirSync(dir, { recursive: true });
  }

  path(file: string): string {
    return path.join(this.dir, file);
  }

  write(files: Readonly<Record<string, string | Uint8Array>>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  run(command: string, ...args: string[]): string {
    const options = { cwd: this.dir, env: this.env, maxBuffer: Infinity, stdio: "pipe" } as const;
    return execFileSync(command, args, options).toString().trim();
  }

  git(...args: string[]): string {
    return this.run("git", ...args);
  }

  commitbrief(...args: string[]): string {
    return this.run(...COMMITBRIEF, ...args);
  }

  /** Commits the files, and whatever else lies there, without running hooks. */
  commit(files: Readonly<Record<string, string | Uint8Array>>): void {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--no-verify", "--message", "Change");
  }
}
