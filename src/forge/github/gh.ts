// The one place that starts gh, which holds the user's sign-in and knows their hosts.
import { execFile } from "node:child_process";
import type { GitContext } from "../../git/run.ts";
import { errorCode, UserError } from "../../support/errors.ts";
import { programToStart } from "../../support/search-path.ts";
import { REQUEST_LIMIT_MS, type Response, type Transport } from "../api.ts";

const ANSWER_LIMIT_MIB = 128;
const NOT_SIGNED_IN = 4;

/** Whatever the user has set for their terminal, gh must print plain JSON and ask nothing. */
const PLAIN = { GH_PROMPT_DISABLED: "1", NO_COLOR: "1", GH_FORCE_TTY: "", CLICOLOR_FORCE: "", GH_DEBUG: "0" };

const SIGN_IN = "Sign in with `gh auth login`, or set GH_TOKEN.";
const HINTS = {
  401: SIGN_IN,
  403: "Check `gh auth status`. Posting needs write access to pull requests: in a workflow, `pull-requests: write`.",
  404: "Check the number and the repository, and that `gh auth status` shows an account that can see it.",
};

/** What `gh api --include` prints before the body: `HTTP/2.0 200 OK`, the headers and an empty line. */
const RESPONSE_HEAD = /^HTTP\/[\d.]+ (\d{3}).*\r?\n((?:.+\r?\n)*)\r?\n/;

export function ghTransport(context: GitContext, host: string | undefined): Transport {
  return {
    forge: "GitHub",
    hints: HINTS,
    async send({ what, method, path, body }) {
      const args = [
        ...["api", path, "--include"],
        ...(host ? ["--hostname", host] : []),
        ...(method ? ["--method", method, "--input", "-"] : []),
      ];
      const ran = await run(context, args, JSON.stringify(body));
      const response = responseIn(ran.stdout);
      // gh also exits with 1 for an error status, and for an error in a GraphQL answer.
      if (response && (ran.error?.code ?? 1) === 1 && !ran.error?.killed) return response;
      throw failure(what, ran);
    },
  };
}

/** The output of a gh command that has to succeed. `what` completes "Cannot ...". */
export async function gh(context: GitContext, args: readonly string[], what: string): Promise<string> {
  const ran = await run(context, args);
  if (ran.error) throw failure(what, ran);
  return ran.stdout;
}

function responseIn(output: string): Response | undefined {
  const [head, status, lines = ""] = RESPONSE_HEAD.exec(output) ?? [];
  if (head === undefined) return undefined;
  const fields = [...lines.matchAll(/^([\w-]+): *(.*)/gm)];
  const get = (name: string): string | null => fields.find((field) => field[1]?.toLowerCase() === name)?.[2] ?? null;
  return { status: Number(status), headers: { get }, text: output.slice(head.length) };
}

interface Ran {
  readonly error: (Error & { code?: unknown; killed?: boolean }) | null;
  readonly stdout: string;
  readonly stderr: string;
}

async function run({ cwd, env, signal }: GitContext, args: readonly string[], input?: string): Promise<Ran> {
  const limits = { timeout: REQUEST_LIMIT_MS, maxBuffer: ANSWER_LIMIT_MIB * 1024 * 1024 };
  const ran = await new Promise<Ran>((resolve) => {
    const options = { cwd, env: { ...env, ...PLAIN }, signal, ...limits };
    const child = execFile(programToStart("gh", env), args, options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    // When gh stops reading early, its exit status tells why.
    child.stdin?.on("error", () => {}).end(input);
  });
  signal?.throwIfAborted();
  return ran;
}

function failure(what: string, { error, stderr }: Ran): UserError {
  const cannot = (cause: string, hint: string): UserError => new UserError(`Cannot ${what}: ${cause}.`, { hint });
  if (errorCode(error) === "ENOENT") return cannot("gh is not on PATH", "Install it: https://cli.github.com");
  if (error?.code === NOT_SIGNED_IN) return cannot("gh is not signed in", SIGN_IN);
  if (errorCode(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return cannot(`the answer is larger than ${ANSWER_LIMIT_MIB} MiB`, "Check the branch out, and run `review` on it.");
  }
  if (error?.killed) return cannot(`GitHub was silent for ${REQUEST_LIMIT_MS / 1000} s`, "Run it again.");

  const [said = ""] = stderr.trim().replace(/^gh: /, "").split("\n");
  return cannot(said.replace(/\.$/, "") || "gh failed", "Check `gh auth status`, and name the repository with --repo.");
}
