// A pull request on GitHub, through gh.
import type { operations } from "@octokit/openapi-types";
import * as z from "zod";
import type { TreeEntry } from "../../git/commit-tree.ts";
import type { FetchSource } from "../../git/fetch.ts";
import type { GitContext } from "../../git/run.ts";
import type { SuppliedPatch } from "../../review/request.ts";
import { Api, isRefusal, objectId, type Request, type Waiting } from "../api.ts";
import { inlineComment, listComment } from "../comments.ts";
import type { Comment, Conversation, Forge, NewReview, Posted, Pull, Thread } from "../forge.ts";
import { isSummary, readReviewMarker, reviewMarker } from "../markers.ts";
import type { PullAddress } from "./address.ts";
import { ghTransport } from "./gh.ts";
import { botLogin, listThreads, resolveThread } from "./graphql.ts";

/** The body that GitHub's published description of its API gives for a request. */
type Body<Name extends keyof operations> = operations[Name] extends { requestBody?: { content: infer Content } }
  ? Content[keyof Content]
  : never;

type ReviewComment = NonNullable<Body<"pulls/create-review">["comments"]>[number];

const account = z.object({ login: z.string() });
/** Null for a deleted account. */
const author = account.nullable();
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");

const pullAnswer = z.object({
  title: text,
  body: text,
  state: z.string(),
  draft: z.boolean().default(false),
  changed_files: z.number().default(0),
  user: author,
  head: z.object({ sha: objectId }),
  base: z.object({ sha: objectId, ref: text, repo: z.object({ clone_url: z.string().optional() }).nullish() }),
});
const fileAnswer = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  changes: z.number().optional(),
  /** Absent for a binary file, a large diff, and a change of name or mode alone. */
  patch: z.string().optional(),
});
const treeAnswer = z.object({
  tree: z.array(z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: objectId })),
});
const reviewAnswer = z.object({ id: z.number().default(0), state: z.string(), user: author, body: text });
const commentAnswer = z.object({ id: z.number(), user: author, body: text, html_url: text });

export class GitHub implements Forge {
  readonly name = "GitHub";
  readonly label: string;
  readonly #api: Api;
  readonly #address: PullAddress;
  readonly #host: string;
  readonly #repository: string;
  readonly #pull: string;
  #viewer: string | undefined;

  constructor(context: GitContext, address: PullAddress, waiting: Waiting) {
    const { host, name, number } = address;
    this.label = `${name}#${number}`;
    this.#api = new Api(ghTransport(context, host), waiting);
    this.#address = address;
    this.#host = host ?? (context.env.GH_HOST || "github.com");
    this.#repository = `repos/${name}`;
    this.#pull = `repos/${name}/pulls/${number}`;
  }

  async readPull(): Promise<Pull> {
    const pull = await this.#api.ask({ what: `read ${this.label}`, path: this.#pull }, pullAnswer);
    return {
      title: pull.title,
      description: pull.body,
      author: pull.user?.login,
      isOpen: pull.state === "open",
      isDraft: pull.draft,
      head: pull.head.sha,
      base: pull.base.sha,
      baseBranch: pull.base.ref,
      changedFiles: pull.changed_files,
      cloneUrl: pull.base.repo?.clone_url,
    };
  }

  async listPatches(): Promise<SuppliedPatch[]> {
    const request = { what: `list the files of ${this.label}`, path: `${this.#pull}/files` };
    return (await this.#api.allPages(request, fileAnswer)).map((file) => ({
      path: file.filename,
      oldPath: file.previous_filename,
      status: file.status === "removed" ? "deleted" : file.status === "added" ? "added" : "modified",
      diff: file.patch ?? (file.status === "renamed" && file.changes === 0 ? "" : undefined),
    }));
  }

  async fetchSource({ cloneUrl: url = "", baseBranch }: Pull): Promise<FetchSource> {
    const refs = [`refs/heads/${baseBranch}`, `refs/pull/${this.#address.number}/head`];
    // gh hands its enterprise token to any host that git asks about, so it is asked about this one only.
    return { url, refs, login: { origin: `https://${this.#host}`, helper: "gh auth git-credential" } };
  }

  async listFolder(commit: string, folder?: TreeEntry): Promise<TreeEntry[]> {
    const request = { what: "list the base's files", path: `${this.#repository}/git/trees/${folder?.id ?? commit}` };
    const { tree } = await this.#api.ask(request, treeAnswer);
    return tree.map(({ sha, path, ...entry }) => ({
      ...entry,
      id: sha,
      path: folder ? `${folder.path}/${path}` : path,
    }));
  }

  /** As base64, since gh alters control characters in any other form. */
  async readBlob({ id, path }: TreeEntry): Promise<Buffer> {
    const request = { what: `read ${path}`, path: `${this.#repository}/git/blobs/${id}` };
    return Buffer.from((await this.#api.ask(request, z.object({ content: z.string() }))).content, "base64");
  }

  async readConversation(): Promise<Conversation> {
    const what = `read the comments on ${this.label}`;
    this.#viewer ??= await this.#readViewer();
    const isOurs = ({ user }: { user: { login: string } | null }): boolean => user?.login === this.#viewer;
    const comments = await this.#api.allPages({ what, path: this.#comments }, commentAnswer);
    const summary = comments.find((comment) => isOurs(comment) && isSummary(comment.body));
    const reviews = (await this.#api.allPages({ what, path: `${this.#pull}/reviews` }, reviewAnswer))
      .filter((review) => isOurs(review) && review.state !== "PENDING")
      .flatMap(({ id, state, body }) => {
        const marker = readReviewMarker(body);
        return marker ? [{ id, state, ...marker }] : [];
      });

    // A stance stays in force until it is dismissed or another replaces it, which a comment does not.
    const stances = reviews.filter(({ state }) => state === "APPROVED" || state === "CHANGES_REQUESTED");
    const state = stances.at(-1)?.state;
    const inForce = stances.slice(stances.findLastIndex((review) => review.state !== state) + 1);
    return {
      viewer: this.#viewer,
      summary: summary && { id: String(summary.id), body: summary.body, url: summary.html_url },
      reported: reviews.flatMap(({ fingerprints }) => fingerprints),
      reviews: {
        latestOutcome: reviews.at(-1)?.outcome,
        standing: !state ? "COMMENT" : state === "APPROVED" ? "APPROVE" : "REQUEST_CHANGES",
        standingIds: inForce.map(({ id }) => id),
      },
    };
  }

  listThreads(viewer: string): Promise<Thread[]> {
    return listThreads(this.#api, this.#address, viewer);
  }

  /** GitHub takes a review whole or not at all, so a refused one is sent again without the part that it objects to. */
  async post(review: NewReview): Promise<Posted> {
    const { stance, inline, listed } = review;
    try {
      return await this.#postWhole(review);
    } catch (error) {
      if (!isRefusal(error, 422)) throw error;
      if (stance !== "COMMENT" && /approve|request changes/i.test(error.complaint)) {
        const rest = inline.length + listed.length > 0 && (await this.post({ ...review, stance: "COMMENT" }));
        return { stance: "COMMENT", inline: 0, listed: 0, ...rest, complaint: error.complaint };
      }
      if (inline.length === 0) throw error;
      return this.post({ ...review, inline: [], listed: [...inline.map(({ finding }) => finding), ...listed] });
    }
  }

  resolve(thread: Thread): Promise<void> {
    return resolveThread(this.#api, thread);
  }

  async withdraw({ reviews }: Conversation): Promise<void> {
    for (const id of reviews?.standingIds ?? []) {
      const body: Body<"pulls/dismiss-review"> = {
        message: "A newer run of commitbrief came to another verdict.",
        event: "DISMISS",
      };
      const path = `${this.#pull}/reviews/${id}/dismissals`;
      await this.#api.send({ what: "dismiss the earlier review", method: "PUT", path, body });
    }
  }

  async saveSummary(body: string, existing: Comment | undefined): Promise<string> {
    const target: Pick<Request, "method" | "path"> = existing
      ? { method: "PATCH", path: `${this.#repository}/issues/comments/${existing.id}` }
      : { method: "POST", path: this.#comments };
    const request = {
      what: "post the summary",
      ...target,
      body: { body } satisfies Body<"issues/create-comment"> & Body<"issues/update-comment">,
    };
    return (await this.#api.ask(request, z.object({ html_url: text }))).html_url;
  }

  /** To GitHub, a pull request's general comments are those of an issue. */
  get #comments(): string {
    return `${this.#repository}/issues/${this.#address.number}/comments`;
  }

  async #readViewer(): Promise<string> {
    try {
      return (await this.#api.ask({ what: "tell who is signed in", path: "user" }, account)).login;
    } catch (error) {
      // The token of an app, such as that of GitHub Actions, has no user.
      if (!isRefusal(error, 403)) throw error;
      return botLogin(this.#api);
    }
  }

  async #postWhole(review: NewReview): Promise<Posted> {
    const { pull, stance, outcome, inline } = review;
    const list = listComment(review.headline, review.listed);
    const comments = inline.map(({ finding, anchor }): ReviewComment => {
      const side = anchor.side === "old" ? "LEFT" : "RIGHT";
      const range = anchor.from < anchor.to && { start_side: side, start_line: anchor.from };
      const body = inlineComment({ finding, anchor }, "suggestion");
      return { path: anchor.path, side, line: anchor.to, ...range, body };
    });
    const marker = reviewMarker(outcome, [...inline.map(({ finding }) => finding), ...list.findings]);
    const body: Body<"pulls/create-review"> = {
      commit_id: pull.head,
      event: stance,
      body: `${marker}\n\n${list.text}`,
      comments,
    };
    await this.#api.send({ what: "post the review", method: "POST", path: `${this.#pull}/reviews`, body });
    return { stance, inline: inline.length, listed: list.findings.length };
  }
}
