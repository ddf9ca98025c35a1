// Streams objects out of one `git cat-file --batch`, holding only the one that is being taken.
import { type GitContext, type GitProcess, git, gitFailure, startGit, wantedToFetch } from "./run.ts";
import { asLines } from "./stream.ts";

export type StoredObject =
  | { readonly kind: "found"; readonly id: string; readonly type: string; readonly content: Buffer }
  | { readonly kind: "too-large"; readonly size: number }
  | { readonly kind: "missing" };

export interface ObjectReaderOptions {
  /** An object of more bytes is passed over. */
  readonly limit?: number;
  /** Gives the buffer for an object's content. */
  readonly allocate?: (size: number) => Buffer;
  /** Lets git take up to 180 MB more, which makes it quicker on a long history. */
  readonly roomy?: boolean;
}

const NEWLINE = 0x0a;
/** How git complains of an object that is missing or damaged. */
export const DAMAGED = /corrupt|unable to (?:unpack|stream|read)|inflate:/;
/** After so many objects that a partial clone lacks, listing what it has costs less than starting git for each. */
const MOST_RESTARTS = 10;
const BATCH = ["cat-file", "--batch"];
/**
 * Left alone, git keeps every pack that it has touched mapped into its memory, and 96 MB of the bases of deltas. To
 * rebuild a large blob it also holds the base and the result. Small windows are cheap to map again.
 */
const MEMORY = {
  tight: ["packedGitWindowSize=1m", "bigFileThreshold=8m", "packedGitLimit=32m", "deltaBaseCacheLimit=16m"],
  roomy: ["packedGitWindowSize=1m", "bigFileThreshold=8m", "packedGitLimit=128m"],
};
const LIST_ALL = ["cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"];

/** The line before an object is `ID TYPE SIZE`. Undefined for `NAME missing`. */
export function parseObjectHeader(line: string): { id: string; type: string; size: number } | undefined {
  const [id = "", type = "", digits] = line.split(" ");
  const size = Number(digits);
  return size >= 0 ? { id, type, size } : undefined;
}

/** `ask` ahead, so that git works while the caller does; `take` the answers in the same order; then `close`. */
export class ObjectReader {
  readonly #context: GitContext;
  readonly #settings: readonly string[];
  readonly #limit: number;
  readonly #allocate: (size: number) => Buffer;
  #git: (GitProcess & { chunks: AsyncIterator<Buffer> }) | undefined;
  #asked: string[] = [];
  #taken = 0;
  #unread: Buffer = Buffer.alloc(0);
  #restarts = 0;
  #present: Set<string> | undefined;

  constructor(
    context: GitContext,
    { limit = 2 ** 30, allocate = Buffer.allocUnsafe, roomy }: ObjectReaderOptions = {},
  ) {
    this.#settings = MEMORY[roomy ? "roomy" : "tight"].flatMap((setting) => ["-c", `core.${setting}`]);
    this.#context = context;
    this.#limit = limit;
    this.#allocate = allocate;
  }

  ask(names: readonly string[]): void {
    if (names.length === 0) return;
    this.#asked = this.#asked.slice(this.#taken).concat(names);
    this.#taken = 0;
    if (this.#git) this.#git.child.stdin.write(this.#requests(names));
  }

  async take(): Promise<StoredObject> {
    const object = (await this.#readObject()) ?? (await this.#afterExit());
    this.#taken += 1;
    return object;
  }

  read(name: string): Promise<StoredObject> {
    this.ask([name]);
    return this.take();
  }

  close(): void {
    this.#git?.child.stdout.destroy();
    this.#git?.child.stdin.destroy();
    this.#git?.child.kill();
    this.#git = undefined;
    this.#unread = Buffer.alloc(0);
  }

  /** An object is a header line, the content and a newline. Undefined when the output ends. */
  async #readObject(): Promise<StoredObject | undefined> {
    let header = "";
    while (!this.#unread.includes(NEWLINE)) {
      header += this.#unread.toString();
      if (!(await this.#refill())) return undefined;
    }
    header += this.#consume(this.#unread.indexOf(NEWLINE) + 1).toString();
    const parsed = parseObjectHeader(header);
    if (!parsed) return { kind: "missing" };

    const { id, type, size } = parsed;
    const content = size > this.#limit ? undefined : this.#allocate(size);
    for (let filled = 0; filled <= size; ) {
      if (this.#unread.length === 0 && !(await this.#refill())) return undefined;
      const piece = this.#consume(size + 1 - filled);
      if (content) piece.copy(content, filled);
      filled += piece.length;
    }
    return content ? { kind: "found", id, type, content } : { kind: "too-large", size };
  }

  #consume(most: number): Buffer {
    const piece = this.#unread.subarray(0, most);
    this.#unread = this.#unread.subarray(piece.length);
    return piece;
  }

  async #refill(): Promise<boolean> {
    if (!this.#git) {
      const started = startGit(this.#context, [...this.#settings, ...BATCH]);
      started.child.stdin.write(this.#requests(this.#asked.slice(this.#taken)));
      this.#git = { ...started, chunks: started.child.stdout[Symbol.asyncIterator]() };
    }
    const { done, value } = await this.#git.chunks.next();
    if (!done) this.#unread = value;
    return !done;
  }

  /** An object that is known to be absent is asked for by a name that git answers with "missing", and does not exit at. */
  #requests(names: readonly string[]): string {
    const isAbsent = (name: string): boolean => this.#present?.has(name) === false && /^[0-9a-f]{40,}$/.test(name);
    return asLines(names.map((name) => (isAbsent(name) ? "^" : name)));
  }

  /** git exits at an object that is damaged, or that a partial clone may not fetch. The next `take` starts it again. */
  async #afterExit(): Promise<StoredObject> {
    const outcome = (await this.#git?.ended) ?? { status: null, stderr: "" };
    this.close();
    if (!wantedToFetch(outcome.stderr) && !DAMAGED.test(outcome.stderr)) throw gitFailure(BATCH, outcome);
    if (++this.#restarts === MOST_RESTARTS) this.#present = new Set((await git(this.#context, LIST_ALL)).split("\n"));
    return { kind: "missing" };
  }
}
