// Runs another program once, and leaves none of its processes behind.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { errorCode } from "./errors.ts";
import type { Environment } from "./search-path.ts";

export interface RunOptions {
  readonly cwd: string;
  readonly env: Environment;
  /** Aborting ends the program, and rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly input?: string;
  readonly limitMs?: number;
}

/** `output` is both streams, in the order in which they were written. */
export type Written = Record<"stdout" | "stderr" | "output", string>;

export type Ending =
  | ({ readonly kind: "exited"; readonly status: number } & Written)
  | { readonly kind: "killed" }
  | { readonly kind: "timed-out" }
  | { readonly kind: "not-started"; readonly code: string };

/** Programs sum up at the end, so only that much of the output is kept. */
const KEPT_CHARACTERS = 1_000_000;
/** A daemon that the program started can hold the pipes open for ever. */
const TIME_TO_DRAIN_MS = 1000;
const IS_WINDOWS = process.platform === "win32";

export async function runChild(argv: readonly string[], options: RunOptions): Promise<Ending> {
  // cross-spawn also starts the .cmd files that npm installs on Windows.
  const [{ default: spawn }, { onExit }] = await Promise.all([import("cross-spawn"), import("signal-exit")]);
  const { cwd, env, signal, input, limitMs } = options;
  signal?.throwIfAborted();
  const [program = "", ...args] = argv;
  const stdin = input === undefined ? "ignore" : "pipe";
  const child = spawn(program, args, { cwd, env, detached: !IS_WINDOWS, stdio: [stdin, "pipe", "pipe"] });
  // A program that fails early closes its input unread.
  child.stdin?.on("error", () => {}).end(input);

  const written: Written = { stdout: "", stderr: "", output: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => {
      written[stream] = appended(written[stream], text);
      written.output = appended(written.output, text);
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));

  let timedOut = false;
  const stop = (): void => killTree(child.pid);
  const timeOut = (): void => {
    timedOut = true;
    stop();
  };
  const timer = limitMs === undefined ? undefined : setTimeout(timeOut, limitMs);
  signal?.addEventListener("abort", stop);
  // In a group of its own, the program does not get the Ctrl-C or the hang-up that ends a hook.
  const stopWatchingExit = onExit(stop);
  try {
    const [status] = await once(child, "exit");
    clearTimeout(timer);
    killGroup(child.pid);
    await Promise.race([closed, delay(TIME_TO_DRAIN_MS, undefined, { ref: false })]);
    signal?.throwIfAborted();
    if (timedOut) return { kind: "timed-out" };
    return status === null ? { kind: "killed" } : { kind: "exited", status, ...written };
  } catch (error) {
    signal?.throwIfAborted();
    return { kind: "not-started", code: errorCode(error) ?? "unknown" };
  } finally {
    clearTimeout(timer);
    stopWatchingExit();
    signal?.removeEventListener("abort", stop);
    for (const pipe of child.stdio) pipe?.destroy();
  }
}

function appended(kept: string, text: string): string {
  return (kept.length > 2 * KEPT_CHARACTERS ? kept.slice(-KEPT_CHARACTERS) : kept) + text;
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
