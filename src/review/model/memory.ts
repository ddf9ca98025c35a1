// A review's use of the store: answers by what shaped them, and findings by the content that they are about.
import type { ModelChoice } from "../../providers/provider.ts";
import { digestOf } from "../../store/entry-files.ts";
import { writeFileReview } from "../../store/file-reviews.ts";
import { readReply, replyKey, writeReply } from "../../store/replies.ts";
import { storedAs } from "../../store/stored-as.ts";
import { enforceSizeCap } from "../../store/upkeep.ts";
import { errorCode, errorMessage } from "../../support/errors.ts";
import { findingsByPatch } from "../carry-forward.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { Trace } from "../latest.ts";
import type { Placed } from "../placed.ts";
import type { Prepared } from "../prepare.ts";
import type { Prompt } from "./prompt.ts";

export interface Remembered<Value> {
  readonly value: Value;
  /** What the answer cost. */
  readonly usd: number;
}

export class ReviewMemory {
  readonly #prepared: Prepared;
  readonly #model: readonly string[];
  readonly #isOn: boolean;
  readonly #keys = new WeakMap<Prompt, string>();
  readonly #answers = new Map<string, unknown>();
  readonly #files = new Map<string, Trace["files"][number]>();
  #hasWritten = false;
  #hasFailed = false;

  constructor(prepared: Prepared, { provider, model }: ModelChoice) {
    const { config, request } = prepared;
    this.#prepared = prepared;
    // Two servers may give one name to different models.
    this.#model = [provider, model, config.providers[provider]?.base_url ?? ""];
    this.#isOn = config.cache.enabled && request.cache !== "off";
  }

  get replays(): boolean {
    return this.#isOn && this.#prepared.request.cache !== "refresh";
  }

  /** What this review has read from the store and written to it; undefined when a write failed. */
  get trace(): Trace | undefined {
    const answers = [...this.#answers].map(([key, answer]) => ({ key, digest: digestOf(answer) }));
    return this.#hasFailed ? undefined : { answers, files: [...this.#files.values()] };
  }

  recall<Value>(prompt: Prompt): Remembered<Value> | undefined {
    const { config, request } = this.#prepared;
    if (!this.replays) return undefined;
    const answer = readReply<Remembered<Value>>(request.repository, this.#keyOf(prompt), config.cache);
    if (answer) this.#answers.set(this.#keyOf(prompt), answer);
    return answer;
  }

  remember(prompt: Prompt, answer: Remembered<unknown>): void {
    this.#write(() => writeReply(this.#prepared.request.repository, this.#keyOf(prompt), answer));
    this.#answers.set(this.#keyOf(prompt), answer);
    this.#hasWritten = true;
  }

  /** Records for the hooks what was found in each of the files, be it nothing. */
  index(files: readonly FilePatch[], found: readonly Placed[]): void {
    const { config, request } = this.#prepared;
    this.#write(() => {
      for (const [{ path, change }, findings] of findingsByPatch(files, found)) {
        // An entry names its path, so a path that had to be masked gets none.
        const entry = change?.path === path ? storedAs(change) : undefined;
        if (!entry) continue;
        for (const blob of new Set([entry.newBlob, change?.verbatimBlob ?? entry.newBlob])) {
          writeFileReview(request.repository, { ...entry, newBlob: blob }, findings);
          this.#files.set(blob + entry.path, { path: entry.path, blob, digest: digestOf(findings) });
        }
      }
      if (this.#hasWritten) enforceSizeCap(request.repository, config.cache);
    });
  }

  #keyOf(prompt: Prompt): string {
    const key =
      this.#keys.get(prompt) ?? replyKey(...this.#model, prompt.system, prompt.user, JSON.stringify(prompt.schema));
    this.#keys.set(prompt, key);
    return key;
  }

  /** A full or read-only disk must not cost the user a result that has been paid for. */
  #write(write: () => void): void {
    if (!this.#isOn || this.#hasFailed) return;
    try {
      write();
    } catch (error) {
      if (!errorCode(error)) throw error;
      this.#hasFailed = true;
      this.#prepared.request.onNotice?.(
        `This review could not be stored, so the hooks will not enforce it: ${errorMessage(error)}`,
      );
    }
  }
}
