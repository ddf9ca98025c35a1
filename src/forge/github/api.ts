// The requests that we make of GitHub's API about one pull request.
import * as z from "zod";
import type { GitContext } from "../../git/run.ts";
import type { PullAddress } from "./address.ts";
import { type GhCall, gh, isRefusal } from "./gh.ts";

const PAGE_SIZE = 100;

const objectId = z.string().regex(/^[0-9a-f]+$/);
const account = z.object({ login: z.string() });

const pull = z.object({
  state: z.string(),
  draft: z.boolean().default(false),
  changed_files: z.number(),
  /** Null for a deleted account. */
  user: account.nullable(),
  head: z.object({ sha: objectId }),
  base: z.object({ sha: objectId }),
});

const pullFile = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  /** The new blob. */
  sha: objectId.nullish(),
  /** Absent for a binary file, a large diff, and a change of name or mode alone. */
  patch: z.string().optional(),
});

const tree = z.object({
  truncated: z.boolean().default(false),
  tree: z.array(z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: objectId })),
});

const postedReview = z.object({
  html_url: z.string(),
  state: z.string(),
  user: account.nullable(),
  body: z.string().nullable(),
});

export type Pull = z.infer<typeof pull>;
export type PullFile = z.infer<typeof pullFile>;
export type Tree = z.infer<typeof tree>;
export type PostedReview = z.infer<typeof postedReview>;

export type ReviewEvent = "APPROVE" | "COMMENT" | "REQUEST_CHANGES";

/** Where an inline comment goes. `line` is the last of a range. */
export interface Anchor {
  readonly path: string;
  readonly side: "LEFT" | "RIGHT";
  readonly line: number;
  readonly start_side?: "LEFT" | "RIGHT";
  readonly start_line?: number;
}

export interface NewReview {
  readonly commit_id: string;
  readonly event: ReviewEvent;
  readonly body: string;
  readonly comments: readonly (Anchor & { readonly body: string })[];
}

export class PullApi {
  readonly #context: GitContext;
  readonly #host: readonly string[];
  readonly #repository: string;
  readonly #pull: string;
  /** `OWNER/NAME#NUMBER` */
  readonly label: string;

  constructor(context: GitContext, { host, name, number }: PullAddress) {
    this.#context = context;
    this.#host = host ? ["--hostname", host] : [];
    this.#repository = `repos/${name}`;
    this.#pull = `repos/${name}/pulls/${number}`;
    this.label = `${name}#${number}`;
  }

  pull(): Promise<Pull> {
    return this.#ask(this.#pull, { what: `read ${this.label}`, answer: pull });
  }

  /** Those of the present head. GitHub lists no more than 3,000. */
  files(): Promise<PullFile[]> {
    return this.#allPages(`${this.#pull}/files`, `list the files of ${this.label}`, pullFile);
  }

  /** The oldest first. */
  reviews(): Promise<PostedReview[]> {
    return this.#allPages(`${this.#pull}/reviews`, `list the reviews of ${this.label}`, postedReview);
  }

  post(review: NewReview): Promise<PostedReview> {
    return this.#ask(`${this.#pull}/reviews`, { what: "post the review", answer: postedReview, input: review });
  }

  async mergeBase({ base, head }: Pull): Promise<string> {
    const call = { what: "compare the branches", answer: z.object({ merge_base_commit: z.object({ sha: objectId }) }) };
    const path = `${this.#repository}/compare/${base.sha}...${head.sha}?per_page=1`;
    return (await this.#ask(path, call)).merge_base_commit.sha;
  }

  /** `id` is that of a tree or a commit. */
  tree(id: string, depth: "top" | "all"): Promise<Tree> {
    const path = `${this.#repository}/git/trees/${id}${depth === "all" ? "?recursive=1" : ""}`;
    return this.#ask(path, { what: "list the repository's files", answer: tree });
  }

  /** As base64, since gh alters control characters in any other form. */
  async blob(id: string, file: string): Promise<Buffer> {
    const call = { what: `read ${file}`, answer: z.object({ content: z.string(), encoding: z.literal("base64") }) };
    return Buffer.from((await this.#ask(`${this.#repository}/git/blobs/${id}`, call)).content, "base64");
  }

  /** The login under which reviews are posted. */
  async viewer(): Promise<string> {
    const what = "tell who is signed in";
    try {
      return (await this.#ask("user", { what, answer: account })).login;
    } catch (error) {
      // The token of an app, such as that of GitHub Actions, has no user.
      if (!isRefusal(error, 403)) throw error;
      const answer = z.object({ data: z.object({ viewer: account }) });
      const { data } = await this.#ask("graphql", { what, answer, input: { query: "{ viewer { login } }" } });
      return data.viewer.login.replace(/(\[bot\])?$/, "[bot]");
    }
  }

  #ask<Answer>(path: string, call: GhCall<Answer>): Promise<Answer> {
    const post = call.input === undefined ? [] : ["--method", "POST", "--input", "-"];
    return gh(this.#context, ["api", path, ...this.#host, ...post], call);
  }

  async #allPages<Item>(path: string, what: string, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; items.length === (page - 1) * PAGE_SIZE; page++) {
      items.push(...(await this.#ask(`${path}?per_page=${PAGE_SIZE}&page=${page}`, { what, answer: z.array(item) })));
    }
    return items;
  }
}
