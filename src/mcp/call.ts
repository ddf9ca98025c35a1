// What surrounds every call of a tool: its own repository, its progress, and failure as a result.
import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import { openRepository, type Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import type { Verdict } from "../policy/verdict.ts";
import { describeError } from "../support/errors.ts";
import { printableLine } from "../support/text.ts";
import { inToolTerms } from "./arguments.ts";

/** A model can think for minutes, and clients give up on a call that stays silent. */
const HEARTBEAT_MS = 5000;

export interface Call {
  /** Its signal aborts when the client cancels. */
  readonly repository: Repository;
  readonly onProgress: (activity: string) => void;
  /** Adds a line to the end of the answer. */
  readonly onNotice: (message: string) => void;
}

export interface Answer {
  readonly verdict: Verdict;
  /** One line that tells the outcome. */
  readonly summary: string;
  readonly details: string;
  /** Every decision made for the caller, a sentence each. */
  readonly notices: readonly string[];
  readonly data: object;
  /** The check did not run to its end, so the lack of a finding proves nothing. */
  readonly isError: boolean;
}

export async function answerCall(
  context: GitContext,
  { mcpReq }: ServerContext,
  work: (call: Call) => Promise<Answer>,
): Promise<CallToolResult> {
  const progress = progressOf(mcpReq);
  const notices: string[] = [];
  try {
    const { verdict, summary, details, data, isError, ...answer } = await work({
      repository: await openRepository({ cwd: context.cwd, env: context.env, signal: mcpReq.signal }),
      onProgress: progress.update,
      onNotice: (message) => notices.push(printableLine(message)),
    });
    const [message, all] = [printableLine(summary), [...answer.notices.map(printableLine), ...notices]];
    const structuredContent = { verdict, message, notices: all, ...data };
    return { content: asText(message, [details, ...all].join("\n")), structuredContent, isError };
  } catch (error) {
    return { content: asText([maskSecrets(describeError(inToolTerms(error))), ...notices].join("\n")), isError: true };
  } finally {
    progress.stop();
  }
}

function asText(...texts: readonly string[]): CallToolResult["content"] {
  return texts.map((text) => ({ type: "text", text }));
}

function progressOf(request: ServerContext["mcpReq"]): { update(activity: string): void; stop(): void } {
  const progressToken = request._meta?.progressToken;
  let progress = 0;
  let message = "Starting";
  const send = (): void => {
    if (progressToken === undefined || request.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone away cancels the call by itself.
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    update(activity) {
      message = printableLine(activity);
      send();
    },
    stop: () => clearInterval(heartbeat),
  };
}
