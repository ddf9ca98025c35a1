// Requests to GitLab, and the token that they carry.
import { fetch } from "undici";
import type { Environment, GitContext } from "../../git/run.ts";
import { dispatcherFor } from "../../providers/transport.ts";
import { errorMessage, UserError } from "../../support/errors.ts";
import { REQUEST_LIMIT_MS, type Transport } from "../api.ts";

export interface Token {
  readonly value: string;
  /** The token of a CI job, which can read a merge request and cannot post. */
  readonly isJob: boolean;
}

export const NEEDS_TOKEN = "To post, set GITLAB_TOKEN to an access token with the `api` scope and the Developer role.";

const HINTS = {
  401: `The token may have expired. ${NEEDS_TOKEN} A CI job token cannot post.`,
  403: `${NEEDS_TOKEN} A CI job token cannot post.`,
  404: "Check the number and the project, and that GITLAB_TOKEN is set to a token that can see it.",
};

/** Undefined when there is none, which is enough to read a public project. */
export function tokenFor(api: string, env: Environment): Token | undefined {
  const isOwnPipeline = env.CI_API_V4_URL?.startsWith(api);
  const value = env.GITLAB_TOKEN?.trim() || (isOwnPipeline && env.CI_JOB_TOKEN);
  if (!value) return undefined;
  // The error of a bad header would quote it.
  if (/[^!-~]/.test(value)) {
    throw new UserError("GITLAB_TOKEN holds a space or a character that no token has.", { hint: "Paste it again." });
  }
  return { value, isJob: value === env.CI_JOB_TOKEN || value.startsWith("glcbt-") };
}

export function httpTransport({ env, signal }: GitContext, api: string, token: Token | undefined): Transport {
  const dispatcher = dispatcherFor(new URL(api), env);
  const login = token && { [token.isJob ? "job-token" : "private-token"]: token.value };
  return {
    forge: "GitLab",
    hints: HINTS,
    async send({ what, method, path, body }) {
      const timeout = AbortSignal.timeout(REQUEST_LIMIT_MS);
      try {
        const response = await fetch(`${api}/${path}`, {
          method,
          headers: { ...login, ...(body !== undefined && { "content-type": "application/json" }) },
          body: JSON.stringify(body),
          dispatcher,
          signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
          // A redirect would carry the token to a host that nobody named.
          redirect: "manual",
        });
        return { status: response.status, headers: response.headers, text: await response.text() };
      } catch (error) {
        signal?.throwIfAborted();
        const cause = errorMessage((error instanceof Error && error.cause) || error);
        throw new UserError(`Cannot ${what}: no answer from ${new URL(api).host} (${cause}).`, {
          hint: "Check the address and the network, and run it again. Nothing that was posted will be repeated.",
        });
      }
    },
  };
}
