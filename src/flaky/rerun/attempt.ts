// Runs a test command once, and leaves none of its processes behind.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { GitContext } from "../../git/run.ts";
import { errorCode } from "../../support/errors.ts";

export type Ending =
  | { readonly kind: "exited"; readonly status: number; readonly output: string }
  | { readonly kind: "killed" }
  | { readonly kind: "timed-out" }
  | { readonly kind: "not-started"; readonly code: string };

/** Runners sum up at the end, so only that much of the output is kept. */
const KEPT_CHARACTERS = 1_000_000;
/** A daemon that the test started can hold the pipes open for ever. */
const TIME_TO_DRAIN_MS = 1000;
const IS_WINDOWS = process.platform === "win32";

export async function attempt(context: GitContext, argv: readonly string[], limitMs: number): Promise<Ending> {
  // It also starts the .cmd files that npx and mvn are on Windows.
  const { default: spawn } = await import("cross-spawn");
  context.signal?.throwIfAborted();
  const [program = "", ...args] = argv;
  const { cwd, env, signal } = context;
  const child = spawn(program, args, { cwd, env, detached: !IS_WINDOWS, stdio: ["ignore", "pipe", "pipe"] });

  let output = "";
  const pipes = [child.stdout, child.stderr];
  for (const pipe of pipes) {
    pipe?.setEncoding("utf8").on("data", (text: string) => {
      output = (output.length > 2 * KEPT_CHARACTERS ? output.slice(-KEPT_CHARACTERS) : output) + text;
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));

  let timedOut = false;
  const stop = (): void => killTree(child.pid);
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, limitMs);
  signal?.addEventListener("abort", stop);
  try {
    const [status] = await once(child, "exit");
    clearTimeout(timer);
    killGroup(child.pid);
    await Promise.race([closed, delay(TIME_TO_DRAIN_MS, undefined, { ref: false })]);
    signal?.throwIfAborted();
    if (timedOut) return { kind: "timed-out" };
    return status === null ? { kind: "killed" } : { kind: "exited", status, output };
  } catch (error) {
    signal?.throwIfAborted();
    return { kind: "not-started", code: errorCode(error) ?? "unknown" };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    for (const pipe of pipes) pipe?.destroy();
  }
}

function killTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  // Browsers and servers often start a process group of their own.
  else withDescendants(pid).forEach(killGroup);
}

function withDescendants(root: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)] as const);
  const family = new Set([root]);
  for (const member of family) {
    for (const [pid, parent] of rows) if (parent === member) family.add(pid);
  }
  return [...family];
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined && !IS_WINDOWS) process.kill(-leader, "SIGKILL");
  } catch {
    // It leads no group, or the group has ended.
  }
}
