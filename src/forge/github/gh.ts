// The one place that starts gh, which holds the user's sign-in and knows their hosts.
import { execFile } from "node:child_process";
import * as z from "zod";
import type { GitContext } from "../../git/run.ts";
import { errorCode, UserError } from "../../support/errors.ts";
import { programToStart } from "../../support/search-path.ts";

const TIME_LIMIT_MS = 120_000;
const ANSWER_LIMIT_MIB = 128;
const NOT_SIGNED_IN = 4;

/** Whatever the user has set for their terminal, gh must print plain JSON and ask nothing. */
const PLAIN = { GH_PROMPT_DISABLED: "1", NO_COLOR: "1", GH_FORCE_TTY: "", CLICOLOR_FORCE: "", GH_DEBUG: "0" };

const SIGN_IN = "Sign in with `gh auth login`, or set GH_TOKEN.";
const HINTS: Readonly<Record<number, string>> = {
  401: SIGN_IN,
  403: "Check `gh auth status`: posting needs write access to pull requests, and a rate limit has to run out.",
  404: "Check the number and the repository, and that `gh auth status` shows an account that can see it.",
};

const complaintBody = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.object({ message: z.string().default("") })])).default([]),
});

/** GitHub answered with an error. */
class Refusal extends UserError {
  readonly status: number;
  readonly complaint: string;

  constructor(what: string, status: number, complaint: string) {
    super(`GitHub refused to ${what}: ${complaint} (HTTP ${status}).`, {
      hint: HINTS[status] ?? "Run it again. In a clone, a finished review is stored and not paid for twice.",
    });
    this.status = status;
    this.complaint = complaint;
  }
}

export function isRefusal(error: unknown, ...statuses: readonly number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

export interface GhCall<Answer> {
  /** Completes "Cannot ...", such as "read the pull request". */
  readonly what: string;
  readonly answer: z.ZodType<Answer>;
  /** Sent as JSON on stdin. */
  readonly input?: unknown;
}

export async function gh<Answer>(context: GitContext, args: readonly string[], call: GhCall<Answer>): Promise<Answer> {
  const { error, stdout, stderr } = await run(context, args, JSON.stringify(call.input));
  context.signal?.throwIfAborted();
  if (error) throw failure(call.what, error, stdout, stderr);
  const parsed = call.answer.safeParse(parseJson(stdout));
  if (parsed.success) return parsed.data;
  throw new UserError(`Cannot ${call.what}: the answer is not what GitHub's API gives.`, {
    hint: "Check the host in `gh auth status`, and any proxy on the way.",
  });
}

type Failed = Error & { code?: unknown; killed?: boolean };

function run({ cwd, env, signal }: GitContext, args: readonly string[], input: string | undefined) {
  const limits = { timeout: TIME_LIMIT_MS, maxBuffer: ANSWER_LIMIT_MIB * 1024 * 1024 };
  return new Promise<{ error: Failed | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...env, ...PLAIN }, signal, ...limits };
    const child = execFile(programToStart("gh", env), args, options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    // When gh stops reading early, its exit status tells why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function failure(what: string, error: Failed, stdout: string, stderr: string): UserError {
  const cannot = (cause: string, hint: string): UserError => new UserError(`Cannot ${what}: ${cause}.`, { hint });
  if (errorCode(error) === "ENOENT") return cannot("gh is not on PATH", "Install it: https://cli.github.com");
  if (error.code === NOT_SIGNED_IN) return cannot("gh is not signed in", SIGN_IN);
  if (errorCode(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return cannot(
      `the answer is larger than ${ANSWER_LIMIT_MIB} MiB`,
      "Leave the largest files out with --exclude-file.",
    );
  }
  if (error.killed) return cannot(`GitHub was silent for ${TIME_LIMIT_MS / 1000} s`, "Run it again.");

  const [said = ""] = stderr.trim().replace(/^gh: /, "").split("\n");
  const status = /\bHTTP (\d{3})\b/.exec(stderr)?.[1];
  if (status) return new Refusal(what, Number(status), complaintIn(stdout) ?? said);
  return cannot(said.replace(/\.$/, "") || "gh failed", "Check `gh auth status`, and name the repository with --repo.");
}

function complaintIn(stdout: string): string | undefined {
  const body = complaintBody.safeParse(parseJson(stdout)).data;
  const details = body?.errors.map((each) => (typeof each === "string" ? each : each.message));
  return (details?.filter(Boolean).join("; ") || body?.message)?.replace(/\.$/, "");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
