// GitHub's API for one pull request. It refuses what GitHub is known to refuse.
// It listens on a Unix socket through which gh is told to send everything, so that gh can reach no other host.
import type http from "node:http";
import { ForgeServer, type Reply } from "./forge-server.ts";
import { commentFault, type ReviewComment } from "./pull-diff.ts";

export const HOST = "github.test";
export const PULL_URL = `https://${HOST}/acme/shop/pull/7`;

const TOKEN = "dummy";
const LONGEST_TEXT = 65_536;
const STATES = { APPROVE: "APPROVED", COMMENT: "COMMENTED", REQUEST_CHANGES: "CHANGES_REQUESTED" };

const NOT_FOUND: Reply = [404, { message: "Not Found" }];
const FORBIDDEN = "Resource not accessible by integration";
const unprocessable = (error: string): Reply => [422, { message: "Unprocessable Entity", errors: [error] }];

interface NewReview {
  commit_id: string;
  event: keyof typeof STATES;
  body: string;
  comments: ReviewComment[];
}

/** A viewer whose login ends in [bot] is an app, which has no user and may not approve. */
export class GitHubServer extends ForgeServer {
  readonly command = ["remote", "pr", PULL_URL];
  readonly reviews: (NewReview & { id: number; user: { login: string }; state: string })[] = [];

  get stance() {
    const { state } =
      this.reviews.findLast((each) => each.user.login === this.viewer && each.state !== "COMMENTED") ?? {};
    return state === "APPROVED" ? "approved" : state === "CHANGES_REQUESTED" ? "changes requested" : "none";
  }

  get texts() {
    return [...this.comments, ...this.reviews, ...this.threads].map(({ body }) => body);
  }

  async start() {
    const { box } = this.origin;
    const socket = box.root.path("api.sock");
    await new Promise<void>((resolve) => this.createServer().listen(socket, resolve));
    box.root.write({ "gh/config.yml": `version: "1"\ntelemetry: disabled\nhttp_unix_socket: ${socket}\n` });
    const quiet = { GH_NO_UPDATE_NOTIFIER: "1", GH_NO_EXTENSION_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "0" };
    Object.assign(box.env, quiet, { GH_CONFIG_DIR: box.root.path("gh"), GH_HOST: HOST, GH_ENTERPRISE_TOKEN: TOKEN });
    return this;
  }

  protected nameOf(path: string) {
    return path.replace(/^\/api(\/v3)?/, "").replace("/repos/acme/shop/", "");
  }

  protected answer(request: string, url: URL, text: string, headers: http.IncomingHttpHeaders): Reply {
    if (headers.authorization !== `token ${TOKEN}`) return [401, { message: "Bad credentials" }];
    const body = JSON.parse(text || "{}");
    if (body.body?.length > LONGEST_TEXT) return unprocessable("Body is too long");
    const page = (all: unknown[]): Reply => {
      const { items, next } = this.page(all, url);
      return [200, items, next ? { link: `<https://${HOST}/next?page=${next}>; rel="next"` } : {}];
    };
    const html_url = `${PULL_URL}#issuecomment`;
    const [id = ""] = /(?<=(?:trees|blobs|comments|reviews)\/)\w+/.exec(request) ?? [];
    switch (id ? request.replace(new RegExp(`/${id}(?=/dismissals|$)`), "/ID") : request) {
      case "GET /user":
        return this.#isApp ? [403, { message: FORBIDDEN }] : [200, { login: this.viewer }];
      case "POST /graphql":
        return [200, this.#graphql(body.query, body.variables)];
      case "GET pulls/7":
        return [200, this.#pull()];
      case "GET pulls/7/files":
        return page(this.files().slice(0, this.limits.files));
      case "GET pulls/7/reviews":
        return page(this.reviews);
      case "POST pulls/7/reviews":
        return this.#post(body);
      case "PUT pulls/7/reviews/ID/dismissals":
        return this.#dismiss(Number(id), body.message);
      case "GET issues/7/comments":
        return page(this.comments.map(({ author, ...rest }) => ({ ...rest, html_url, user: { login: author } })));
      case "POST issues/7/comments":
        return [201, { ...this.addComment(body.body), html_url }];
      case "PATCH issues/comments/ID":
        return this.editComment(id, body.body) ? [200, { html_url }] : NOT_FOUND;
      case "GET git/trees/ID":
        return [200, { tree: this.tree(id) }];
      case "GET git/blobs/ID":
        return this.blob(id);
      default:
        return NOT_FOUND;
    }
  }

  get #isApp() {
    return this.viewer.endsWith("[bot]");
  }

  #pull() {
    const [head, base] = this.origin.git("rev-parse", "feature", "main").split("\n");
    return {
      ...{ title: this.title, body: this.description || null, state: "open", draft: false },
      ...{ changed_files: this.files().length, user: { login: this.author } },
      ...{ head: { sha: head }, base: { sha: base, ref: "main", repo: { clone_url: this.cloneUrl } } },
    };
  }

  /** GraphQL gives an app's login without its ending, and refuses with HTTP 200. */
  #graphql(query: string, variables: { cursor?: string; threadId?: string } = {}) {
    const account = (login: string) => ({ login: login.replace("[bot]", "") });
    if (query.includes("resolveReviewThread")) {
      const thread = this.threads.find(({ id }) => id === variables.threadId);
      if (!thread || !this.mayResolve) return { data: null, errors: [{ type: "FORBIDDEN", message: FORBIDDEN }] };
      thread.resolved = true;
      return { data: { resolveReviewThread: { thread: { id: thread.id } } } };
    }
    if (query.includes("reviewThreads")) {
      const end = Number(variables.cursor ?? 0) + 100;
      const nodes = this.threads.slice(end - 100, end).map(({ id, resolved, body, author }) => ({
        ...{ id, isResolved: resolved },
        comments: { nodes: [{ body, author: account(author) }] },
      }));
      const pageInfo = { hasNextPage: end < this.threads.length, endCursor: String(end) };
      return { data: { repository: { pullRequest: { reviewThreads: { pageInfo, nodes } } } } };
    }
    if (query.includes("viewer")) return { data: { viewer: account(this.viewer) } };
    return { data: { repository: { url: `https://${HOST}/acme/shop` } } };
  }

  #post(review: NewReview): Reply {
    const { commit_id, event, comments } = review;
    if (event !== "COMMENT" && this.viewer === this.author) {
      return unprocessable(`Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`);
    }
    if (event === "APPROVE" && this.#isApp) {
      return unprocessable("GitHub Actions is not permitted to approve pull requests.");
    }
    if (!this.origin.git("rev-list", "main..feature").includes(commit_id)) {
      return unprocessable("The commitOID is not part of the pull request");
    }
    if (comments.some(({ body }) => body.length > LONGEST_TEXT)) return unprocessable("Body is too long");
    const files = this.files(commit_id);
    const fault = comments.map((comment) => commentFault(files, comment)).find(Boolean);
    if (fault) return unprocessable(fault);

    this.reviews.push({ ...review, id: this.reviews.length + 1, user: { login: this.viewer }, state: STATES[event] });
    for (const { path, body, side, line, start_line = line } of comments) {
      const thread = { id: `T${this.threads.length}`, author: this.viewer, body, path, resolved: false };
      this.threads.push({ ...thread, lines: side === "RIGHT" ? [start_line, line] : undefined });
    }
    return [200, this.reviews.at(-1)];
  }

  #dismiss(id: number, message?: string): Reply {
    const review = this.reviews.find((each) => each.id === id);
    if (!message || !review || !["APPROVED", "CHANGES_REQUESTED"].includes(review.state)) {
      return unprocessable("Can not dismiss this pull request review");
    }
    return [200, Object.assign(review, { state: "DISMISSED" })];
  }
}
