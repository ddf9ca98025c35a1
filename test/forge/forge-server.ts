// What the two mock forges share: one pull request, `feature` against `main`, answered from a real repository.
import http from "node:http";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Place } from "../support/sandbox.ts";
import { listFiles } from "./pull-diff.ts";

export type Reply = [status: number, body: unknown, headers?: Record<string, string>];

export interface MockThread {
  id: string;
  author: string;
  body: string;
  resolved: boolean;
  path?: string;
  /** The lines of the new file that a suggestion in it would replace. */
  lines?: [first: number, last: number];
}

export abstract class ForgeServer {
  /** Such as `GET pulls/7`. */
  readonly requests: string[] = [];
  /** The requests that changed something. */
  readonly writes: string[] = [];
  readonly threads: MockThread[] = [];
  /** General comments, which cannot be resolved. */
  readonly comments: { id: number; author: string; body: string }[] = [];
  title = "Add a list";
  description = "";
  author = "contributor";
  viewer = "reviewer";
  mayResolve = true;
  cloneUrl: string;
  /** The forge's own limits, which a test may lower. */
  readonly limits = { files: 3000, patchLines: 3000 };
  /** Runs before each request, and may answer it. */
  intercept: (request: string) => Reply | undefined = () => undefined;

  /** The arguments that name this pull request. */
  abstract readonly command: string[];
  /** What the viewer's reviews come to. */
  abstract readonly stance: "approved" | "changes requested" | "none";
  /** The text of all that has been posted. */
  abstract readonly texts: string[];

  constructor(readonly origin: Place) {
    this.cloneUrl = origin.dir;
  }

  get summary() {
    return this.comments.find(({ author }) => author === this.viewer)?.body ?? "";
  }

  protected abstract answer(request: string, url: URL, body: string, headers: http.IncomingHttpHeaders): Reply;
  protected abstract nameOf(path: string): string;

  protected createServer() {
    const server = http.createServer(async (incoming, response) => {
      const url = new URL(incoming.url ?? "", "http://forge.test");
      const request = `${incoming.method} ${this.nameOf(url.pathname)}`;
      const text = await readText(incoming);
      this.requests.push(request);
      const [status, body, headers] = this.intercept(request) ?? this.answer(request, url, text, incoming.headers);
      const isQuery = incoming.method === "GET" || (request === "POST /graphql" && !text.includes("mutation"));
      if (status < 300 && !isQuery) this.writes.push(request);
      response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
      response.end(JSON.stringify(body));
    });
    onTestFinished(() => void server.close().closeAllConnections());
    return server;
  }

  protected files(head = "feature") {
    return listFiles(this.origin, `main...${head}`, this.limits.patchLines);
  }

  protected tree(id: string) {
    const listing = this.origin.git("ls-tree", "-z", id);
    return [...listing.matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)/g)].map(([, mode, type, sha, path]) => ({
      mode,
      type,
      sha,
      path,
    }));
  }

  protected blob(id: string): Reply {
    const content = Buffer.from(this.origin.run("git", ["cat-file", "blob", id]).stdout).toString("base64");
    return [200, { encoding: "base64", content: content.replace(/.{60}/g, "$&\n") }];
  }

  protected page(items: unknown[], { searchParams: query }: URL) {
    const [size, page] = [Math.min(Number(query.get("per_page") ?? 20), 100), Number(query.get("page") ?? 1)];
    return {
      items: items.slice((page - 1) * size, page * size),
      next: page * size < items.length ? `${page + 1}` : "",
    };
  }

  protected addComment(body: string) {
    this.comments.push({ id: this.comments.length + 1, author: this.viewer, body });
    return { id: this.comments.length };
  }

  /** False for a comment that is someone else's. */
  protected editComment(id: string, body: string) {
    const comment = this.comments.find((each) => String(each.id) === id && each.author === this.viewer);
    return comment && Object.assign(comment, { body });
  }
}
