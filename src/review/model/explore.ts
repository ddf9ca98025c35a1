// --context explore: the conversation in which the model calls tools, until it answers or reaches a bound.
import lookupsTemplate from "../../../templates/prompts/lookups.md?raw";
import lookupsOver from "../../../templates/prompts/lookups-over.md?raw";
import type { ContextSent } from "../../findings/report.ts";
import { hasFailed } from "../../providers/failure-kind.ts";
import type { ModelChoice, ToolCall, ToolResult, Turn } from "../../providers/provider.ts";
import { modelLabel } from "../../providers/vendors.ts";
import { errorMessage } from "../../support/errors.ts";
import { RESULT_BYTES, runTool, TOOL_DEFINITIONS } from "../context/tools.ts";
import type { View } from "../context/view.ts";
import type { Run } from "../run.ts";
import { type Conversation, type Said, type Send, withoutTools } from "./conversation.ts";
import { LookupBudget } from "./lookup-budget.ts";
import { type Part, relatedFiles } from "./plan.ts";
import { BYTES_PER_TOKEN, type Prompt, promptTokens } from "./prompt.ts";
import { type RecordedLookup, type Spend, totalSpend } from "./spend.ts";

const FINAL_ASK = lookupsOver.trim();
const DID_NOT_FIT: ToolResult = { text: "This result did not fit in your context.", isError: true };
/** A client runs its own loop. It is ended when its model goes on calling for this long after being told to answer. */
const MOST_REFUSED_CALLS = 10;
const NO_ANSWER: Said = { text: "", stop: "done", isLastTry: true };

/** What all the conversations of one review share. */
export class Explorer {
  /** False once the model has turned out to have no tools. */
  hasTools = true;
  readonly #told = new Set<string>();

  /** `questions` is how many the review may ask, since each gets an equal share of the cost threshold. */
  constructor(
    readonly run: Run,
    readonly choice: ModelChoice,
    readonly questions: number,
  ) {}

  /** The prompt as the first request sends it. */
  withGuidance(prompt: Prompt): Prompt {
    const guidance = lookupsTemplate.trim().replace("{{count}}", String(this.run.config.review.max_lookups));
    return { ...prompt, system: `${prompt.system}\n\n${guidance}` };
  }

  begin(prompt: Prompt, view: View, send: Send): Conversation {
    return new Exploration(this, prompt, view, send);
  }

  tellOnce(message: string): void {
    if (!this.#told.has(message)) this.run.onNotice(message);
    this.#told.add(message);
  }
}

class Exploration implements Conversation {
  readonly #explorer: Explorer;
  readonly #prompt: Prompt;
  readonly #view: View;
  readonly #send: Send;
  readonly #plain: Conversation;
  readonly #budget: LookupBudget;
  readonly #turns: Turn[] = [];
  readonly #stopClient = new AbortController();
  #lookups: RecordedLookup[] | undefined;
  #refusedCalls = 0;

  constructor(explorer: Explorer, prompt: Prompt, view: View, send: Send) {
    this.#explorer = explorer;
    this.#prompt = explorer.withGuidance(prompt);
    this.#view = view;
    this.#send = send;
    this.#plain = withoutTools(prompt, send);
    const opening = promptTokens(this.#prompt) + tokensIn(JSON.stringify(TOOL_DEFINITIONS));
    this.#budget = new LookupBudget(explorer.run, explorer.choice, explorer.questions, opening);
  }

  get lookups(): readonly RecordedLookup[] | undefined {
    return this.#lookups;
  }

  async ask(maxOutputTokens: number): Promise<Said> {
    const explorer = this.#explorer;
    if (!explorer.hasTools || this.#isAtBound()) return this.#plain.ask(maxOutputTokens);
    this.#lookups = [];
    try {
      return await this.#explore(maxOutputTokens);
    } catch (error) {
      if (this.#stopClient.signal.aborted) return NO_ANSWER;
      // Servers word it in many ways, so any rejection of the first request is put down to the tools.
      if (this.#lookups.length > 0 || !hasFailed(error, "no-tools", "rejected")) throw error;
      this.#lookups = undefined;
      const said = await this.#plain.ask(maxOutputTokens);
      explorer.hasTools = false;
      const model = modelLabel(explorer.choice);
      explorer.tellOnce(`${model} took no tools, so it reviewed with --context related. ${errorMessage(error)}`);
      return said;
    }
  }

  /** The faulty reply stays out of the history: it may hold calls that were cut off, and `request` quotes it. */
  repair(request: string, maxOutputTokens: number): Promise<Said> {
    if (this.#turns.length === 0) return this.#plain.repair(request, maxOutputTokens);
    return this.#request(maxOutputTokens, request);
  }

  async #explore(maxOutputTokens: number): Promise<Said> {
    try {
      do {
        const reply = await this.#request(maxOutputTokens);
        if (!reply.pending) return reply;
        const results: (ToolCall & ToolResult)[] = [];
        for (const call of reply.pending.calls) results.push({ ...call, ...(await this.#lookUp(call)) });
        this.#turns.push({ message: reply.pending.message, results });
        await this.#budget.countTurn(reply);
      } while (!this.#isAtBound());
      return { ...(await this.#request(maxOutputTokens, FINAL_ASK)), isLastTry: true };
    } catch (error) {
      const last = hasFailed(error, "too-long") && this.#turns.pop();
      if (!last) throw error;
      // The server has taken none of the last results, so they may still be changed.
      this.#turns.push({ ...last, results: last.results.map((result) => ({ ...result, ...DID_NOT_FIT })) });
      this.#explorer.tellOnce("The look-ups were ended: the server found the conversation too long.");
      return { ...(await this.#request(maxOutputTokens, FINAL_ASK)), isLastTry: true };
    }
  }

  #request(maxOutputTokens: number, finalAsk?: string): ReturnType<Send> {
    const run = (call: ToolCall): Promise<ToolResult> => this.#lookUpForClient(call);
    const tools = { definitions: TOOL_DEFINITIONS, turns: [...this.#turns], finalAsk, run };
    const signal = AbortSignal.any([this.#explorer.run.signal, this.#stopClient.signal]);
    return this.#send({ ...this.#prompt, maxOutputTokens, tools, signal });
  }

  async #lookUp({ name, args }: ToolCall): Promise<ToolResult> {
    const budget = this.#budget;
    if (!budget.takeLookup()) return { text: FINAL_ASK, isError: true };
    const maxBytes = Math.min(RESULT_BYTES, budget.tokensLeft * BYTES_PER_TOKEN);
    const { text, isError, activity, files, lookup } = await runTool(this.#view, { name, input: args }, maxBytes);
    const tokens = tokensIn(text);
    budget.countResult(tokens);
    this.#lookups?.push({ ...lookup, files, tokens });
    const { run } = this.#explorer;
    run.onProgress(`${activity} (look-up ${this.#lookups?.length} of ${run.config.review.max_lookups})`);
    return { text, isError };
  }

  /** A client has no turns that we see, so the bounds are checked at each call, and the refusal is the final ask. */
  async #lookUpForClient(call: ToolCall): Promise<ToolResult> {
    if (!this.#isAtBound()) return this.#lookUp(call);
    if (++this.#refusedCalls > MOST_REFUSED_CALLS) this.#stopClient.abort();
    return { text: FINAL_ASK, isError: true };
  }

  #isAtBound(): boolean {
    const bound = this.#budget.reachedBound();
    if (bound) this.#explorer.tellOnce(`The look-ups were ended ${bound}.`);
    return bound !== undefined;
  }
}

/** What was sent beside the diff in the end. Where no model had tools, that is the related code. */
export function withLookups(
  planned: ContextSent,
  parts: readonly Part[],
  answers: readonly { spend: Spend }[],
): ContextSent {
  if (planned.mode !== "explore" || parts.length === 0) return planned;
  const { lookups } = totalSpend(answers);
  if (!lookups) return { ...planned, mode: "related" };
  return {
    mode: "explore",
    files: new Set([...relatedFiles(parts), ...lookups.flatMap(({ files }) => files)]).size,
    tokens: lookups.reduce((sum, { tokens }) => sum + tokens, planned.tokens),
    lookups: lookups.length,
  };
}

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
