import { spawn } from "node:child_process";

export interface Exit {
  ending: "passed" | "failed" | "timed out";
  /** Both streams, as they came. */
  output: string;
}

/** Runs a program to its end or its time limit. */
export function execute(
  [program, ...args]: readonly [string, ...string[]],
  options: { cwd: string; env: NodeJS.ProcessEnv; timeout: number },
): Promise<Exit> {
  return new Promise((resolve) => {
    let output = "";
    const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
      // A program's own children may outlive the limit and keep its pipes open.
      child.on("exit", () => child.killed && stream.destroy());
    }
    child.on("error", (error) => resolve({ ending: "failed", output: error.message }));
    child.on("close", (code) => {
      if (child.killed) resolve({ ending: "timed out", output });
      else resolve({ ending: code === 0 ? "passed" : "failed", output });
    });
  });
}
