// GitHub's API for one pull request, answered from a real repository. It refuses what GitHub is known to refuse.
// It listens on a Unix socket through which gh is told to send everything, so that gh can reach no other host.
import http from "node:http";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { NewReview } from "../../src/forge/github/api.ts";
import type { Place } from "../support/sandbox.ts";
import { commentFault, listFiles } from "./pull-diff.ts";

export const HOST = "github.test";
export const PULL_URL = `https://${HOST}/acme/shop/pull/7`;

const TOKEN = "dummy";
const LONGEST_TEXT = 65_536;
const STATES = { APPROVE: "APPROVED", COMMENT: "COMMENTED", REQUEST_CHANGES: "CHANGES_REQUESTED" };

type Reply = [status: number, body: unknown];

const NOT_FOUND: Reply = [404, { message: "Not Found" }];
const unprocessable = (error: string): Reply => [422, { message: "Unprocessable Entity", errors: [error] }];

/** The pull request is `feature` against `main`. */
export class GitHubServer {
  readonly requests: string[] = [];
  readonly reviews: (NewReview & { user: { login: string }; state: string; html_url: string })[] = [];
  author = "contributor";
  /** A login that ends in [bot] is an app's, which has no user and may not approve. */
  viewer = "reviewer";
  /** GitHub's own limits, which a test may lower. */
  readonly limits = { files: 3000, patchLines: 3000, treeEntries: 100_000 };
  /** Runs before each request, and may answer it. */
  intercept: (request: string) => Reply | undefined = () => undefined;

  constructor(readonly origin: Place) {}

  async start() {
    const { box } = this.origin;
    const socket = box.root.path("api.sock");
    const server = http.createServer(async (request, response) => {
      const [status, body] = this.#answer(request, await readText(request));
      response.writeHead(status, { "content-type": "application/json; charset=utf-8" }).end(JSON.stringify(body));
    });
    await new Promise<void>((resolve) => server.listen(socket, resolve));
    onTestFinished(() => void server.close().closeAllConnections());

    box.root.write({ "gh/config.yml": `version: "1"\ntelemetry: disabled\nhttp_unix_socket: ${socket}\n` });
    const quiet = { GH_NO_UPDATE_NOTIFIER: "1", GH_NO_EXTENSION_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "0" };
    Object.assign(box.env, quiet, { GH_CONFIG_DIR: box.root.path("gh"), GH_HOST: HOST, GH_ENTERPRISE_TOKEN: TOKEN });
    return this;
  }

  #answer({ method, url = "", headers }: http.IncomingMessage, body: string): Reply {
    const { pathname, searchParams: query } = new URL(url, PULL_URL);
    const request = `${method} ${pathname.replace(/^\/api(\/v3)?/, "").replace("/repos/acme/shop/", "")}`;
    this.requests.push(request);
    if (headers.authorization !== `token ${TOKEN}`) return [401, { message: "Bad credentials" }];
    // The strictest case: every diff is too large.
    if (headers.accept?.includes("diff")) return [406, { message: "Sorry, the diff exceeded the maximum" }];
    return this.intercept(request) ?? this.#route(request, query, body);
  }

  #route(request: string, query: URLSearchParams, body: string): Reply {
    const size = Math.min(Number(query.get("per_page") ?? 30), 100);
    const page = (items: unknown[]): Reply => [
      200,
      items.slice((Number(query.get("page") ?? 1) - 1) * size).slice(0, size),
    ];
    const [, route = request, id = ""] = /^(GET (?:compare|git\/\w+))\/(.+)$/.exec(request) ?? [];
    switch (route) {
      case "GET /user":
        return this.#isApp
          ? [403, { message: "Resource not accessible by integration" }]
          : [200, { login: this.viewer }];
      case "POST /graphql":
        if (body.includes("viewer")) return [200, { data: { viewer: { login: this.viewer } } }];
        return [200, { data: { repository: { url: `https://${HOST}/acme/shop` } } }];
      case "GET pulls/7":
        return [200, this.#pull()];
      case "GET pulls/7/files":
        return page(this.#files("feature").slice(0, this.limits.files));
      case "GET pulls/7/reviews":
        return page(this.reviews);
      case "POST pulls/7/reviews":
        return this.#post(JSON.parse(body));
      case "GET compare":
        return [200, { merge_base_commit: { sha: this.origin.git("merge-base", ...id.split("...")) } }];
      case "GET git/trees":
        return [200, this.#tree(id, query.has("recursive"))];
      case "GET git/blobs":
        return this.#blob(id);
      default:
        return NOT_FOUND;
    }
  }

  get #isApp() {
    return this.viewer.endsWith("[bot]");
  }

  #files(head: string) {
    return listFiles(this.origin, `main...${head}`, this.limits.patchLines);
  }

  #pull() {
    const [head, base] = this.origin.git("rev-parse", "feature", "main").split("\n");
    const facts = { state: "open", draft: false, changed_files: this.#files("feature").length };
    return { ...facts, user: { login: this.author }, head: { sha: head }, base: { sha: base } };
  }

  #tree(id: string, recursive: boolean) {
    const listing = this.origin.git("ls-tree", "-z", ...(recursive ? ["-r", "-t"] : []), id);
    const tree = [...listing.matchAll(/(?<mode>\d+) (?<type>\w+) (?<sha>\w+)\t(?<path>[^\0]+)/g)].map((m) => m.groups);
    const most = recursive ? this.limits.treeEntries : Number.POSITIVE_INFINITY;
    return { tree: tree.slice(0, most), truncated: tree.length > most };
  }

  #blob(id: string): Reply {
    const { status, stdout } = this.origin.run("git", ["cat-file", "blob", id]);
    const content = Buffer.from(stdout).toString("base64").replace(/.{60}/g, "$&\n");
    return status === 0 ? [200, { encoding: "base64", content }] : NOT_FOUND;
  }

  #post(review: NewReview): Reply {
    const { commit_id, event, body, comments } = review;
    if (event !== "COMMENT" && this.viewer === this.author) {
      return unprocessable(
        `Review Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`,
      );
    }
    if (event === "APPROVE" && this.#isApp)
      return unprocessable("GitHub Actions is not permitted to approve pull requests.");
    if (!this.origin.git("rev-list", "main..feature").includes(commit_id)) {
      return unprocessable("The commitOID is not part of the pull request");
    }
    if ([{ body }, ...comments].some((each) => each.body.length > LONGEST_TEXT))
      return unprocessable("Body is too long");
    const files = this.#files(commit_id);
    const fault = comments.map((comment) => commentFault(files, comment)).find(Boolean);
    if (fault) return unprocessable(fault);

    const html_url = `${PULL_URL}#pullrequestreview-${this.reviews.length + 1}`;
    this.reviews.push({ ...review, user: { login: this.viewer }, state: STATES[event], html_url });
    return [200, this.reviews.at(-1)];
  }
}
