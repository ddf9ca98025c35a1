// What the two forges' APIs have in common: JSON answers, pages, refusals and rate limits.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { UserError } from "../support/errors.ts";
import { parseJson } from "../support/records.ts";

export const REQUEST_LIMIT_MS = 120_000;
const PAGE_SIZE = 100;
const MOST_WAITS = 3;
const LONGEST_WAIT_S = 180;
/** GitHub's advice for a limit that names no time. */
const USUAL_WAIT_S = 60;

export const objectId = z.string().regex(/^[0-9a-f]+$/);

export interface Request {
  /** Completes "Cannot ...", such as "post the review". */
  readonly what: string;
  readonly method?: "POST" | "PUT" | "PATCH";
  readonly path: string;
  readonly body?: unknown;
}

export interface Response {
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  readonly text: string;
}

export interface Transport {
  readonly forge: string;
  /** The next step after each HTTP status. */
  readonly hints: Readonly<Record<number, string>>;
  send(request: Request): Promise<Response>;
}

export interface Waiting {
  readonly signal?: AbortSignal;
  readonly onNotice: (message: string) => void;
}

/** The forge answered with an error. */
export class Refusal extends UserError {
  readonly status: number;
  /** The forge's own words. */
  readonly complaint: string;

  constructor({ forge, hints }: Transport, what: string, status: number, complaint: string) {
    super(`${forge} refused to ${what}: ${complaint}${status < 300 ? "" : ` (HTTP ${status})`}.`, {
      hint: hints[status] ?? "Run it again. Nothing that was posted will be repeated.",
    });
    this.status = status;
    this.complaint = complaint;
  }
}

/** With no statuses, any refusal. */
export function isRefusal(error: unknown, ...statuses: readonly number[]): error is Refusal {
  return error instanceof Refusal && (statuses.length === 0 || statuses.includes(error.status));
}

export class Api {
  readonly #transport: Transport;
  readonly #waiting: Waiting;

  constructor(transport: Transport, waiting: Waiting) {
    this.#transport = transport;
    this.#waiting = waiting;
  }

  async ask<Answer>(request: Request, answer: z.ZodType<Answer>): Promise<Answer> {
    return this.#read(request, await this.send(request), answer);
  }

  /** Counts the pages itself. A `Link` header could name another host, which would be sent the token. */
  async allPages<Item>(request: Request, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const path = `${request.path}${request.path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`;
      const response = await this.send({ ...request, path });
      const onPage = this.#read(request, response, z.array(item));
      items.push(...onPage);
      if (onPage.length === 0 || !hasNextPage(response, onPage.length)) return items;
    }
  }

  /** Waits out a rate limit. No other failure is tried again, since a write may have gone through. */
  async send(request: Request): Promise<Response> {
    const { forge } = this.#transport;
    const { signal, onNotice } = this.#waiting;
    for (let waits = 0; ; waits++) {
      const response = await this.#transport.send(request);
      if (response.status < 300) return response;
      const seconds = secondsToWait(response);
      if (seconds === undefined) throw this.refusal(request, response.status, complaintIn(response));
      if (seconds > LONGEST_WAIT_S || waits === MOST_WAITS) {
        throw new UserError(`Cannot ${request.what}: ${forge}'s rate limit is used up.`, {
          hint: `Run it again in ${Math.ceil(seconds / 60) || 1} min. Nothing that was posted will be repeated.`,
        });
      }
      onNotice(`Waiting ${seconds} s for ${forge}'s rate limit.`);
      await sleep(seconds * 1000, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }

  refusal({ what }: Pick<Request, "what">, status: number, complaint: string): Refusal {
    return new Refusal(this.#transport, what, status, complaint.replace(/\.$/, ""));
  }

  #read<Answer>({ what }: Request, { text }: Response, answer: z.ZodType<Answer>): Answer {
    const parsed = answer.safeParse(parseJson(text));
    if (parsed.success) return parsed.data;
    throw new UserError(`Cannot ${what}: the answer is not what ${this.#transport.forge}'s API gives.`, {
      hint: "Check the host's address, and any proxy on the way.",
    });
  }
}

function hasNextPage({ headers }: Response, length: number): boolean {
  const [next, link] = [headers.get("x-next-page"), headers.get("link")];
  if (next !== null) return next !== "";
  return link === null ? length === PAGE_SIZE : link.includes('rel="next"');
}

/** Undefined unless the response is a rate limit, which GitHub also gives as a 403. */
function secondsToWait({ status, headers, text }: Response): number | undefined {
  const retryAfter = headers.get("retry-after");
  if (status !== 429 && !(status === 403 && (retryAfter !== null || /rate limit/i.test(text)))) return undefined;
  if (retryAfter !== null && /^\d+$/.test(retryAfter)) return Number(retryAfter);
  const header = (name: string): string | null => headers.get(`x-${name}`) ?? headers.get(name);
  // GitHub sends the time of its hourly reset with every answer, also when another limit was met.
  const reset = (header("ratelimit-remaining") ?? "0") === "0" && Number(header("ratelimit-reset"));
  return reset ? Math.max(1, Math.ceil(reset - Date.now() / 1000)) : USUAL_WAIT_S;
}

const errorBody = z.object({
  /** GitLab may give an object of fields and their faults. */
  message: z.unknown().optional(),
  error: z.string().optional(),
  error_description: z.string().optional(),
  errors: z.array(z.union([z.string(), z.object({ message: z.string().default("") })])).default([]),
});

function complaintIn({ status, text }: Response): string {
  const body = errorBody.safeParse(parseJson(text)).data;
  const details = body?.errors.map((each) => (typeof each === "string" ? each : each.message)).filter(Boolean);
  const said = details?.join("; ") || body?.message || body?.error_description || body?.error;
  if (!said) return status < 400 ? "it redirects to another address" : "it gave no reason";
  return typeof said === "string" ? said : JSON.stringify(said);
}
