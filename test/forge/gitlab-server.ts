// GitLab's API for one merge request, on a loopback port. It refuses what GitLab is known to refuse.
import type http from "node:http";
import type { AddressInfo } from "node:net";
import { ForgeServer, type Reply } from "./forge-server.ts";
import { isLineOfDiff, type Position } from "./pull-diff.ts";

export const PROJECT = "acme/web/shop";
export const TOKEN = "dummy";
export const JOB_TOKEN = "dummy-job";

const NOT_FOUND: Reply = [404, { message: "404 Not found" }];
const UNAUTHORIZED: Reply = [401, { message: "401 Unauthorized" }];
const BAD_POSITION: Reply = [400, { message: { line_code: ["can't be blank", "must be a valid line code"] } }];
const OPEN_TO_JOBS = ["GET MR", "GET MR/notes"];

export class GitLabServer extends ForgeServer {
  readonly command = ["remote", "mr", "7"];
  readonly positions: Position[] = [];
  /** Each write that was taken, as it was sent. */
  readonly sent: { method?: string; path: string; body: unknown }[] = [];
  /** The lines of notes that GitLab would have run as commands. */
  readonly quickActions: string[] = [];
  stance: "approved" | "none" = "none";
  url = "";

  get texts() {
    return [...this.comments, ...this.threads].map(({ body }) => body);
  }

  async start() {
    const server = this.createServer();
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const pipeline = { CI_API_V4_URL: `${this.url}/api/v4`, CI_MERGE_REQUEST_PROJECT_PATH: PROJECT };
    Object.assign(this.origin.box.env, pipeline, { GITLAB_TOKEN: TOKEN });
    return this;
  }

  protected nameOf(path: string) {
    const project = `/api/v4/projects/${encodeURIComponent(PROJECT)}`;
    return path.replace(`${project}/merge_requests/7`, "MR").replace(project, "PROJECT");
  }

  protected answer(request: string, url: URL, text: string, headers: http.IncomingHttpHeaders): Reply {
    const isJob = headers["job-token"] === JOB_TOKEN && OPEN_TO_JOBS.includes(request);
    if (headers["private-token"] !== TOKEN && !isJob) return UNAUTHORIZED;
    const body = JSON.parse(text || "{}");
    if (!request.startsWith("GET")) this.sent.push({ method: request.split(" ")[0], path: url.pathname, body });
    this.quickActions.push(...(body.body?.match(/^\/\w+/gm) ?? []));
    const page = (all: unknown[]): Reply => {
      const { items, next } = this.page(all, url);
      return [200, items, { "x-next-page": next }];
    };
    const [id = ""] = /(?<=(?:notes|discussions|blobs)\/)\w+$/.exec(request) ?? [];
    switch (id ? `${request.slice(0, -id.length)}ID` : request) {
      case "GET /api/v4/user":
        return [200, { username: this.viewer }];
      case "GET PROJECT":
        return [200, { http_url_to_repo: this.cloneUrl }];
      case "GET PROJECT/repository/tree":
        return page(this.#folder(url.searchParams));
      case "GET PROJECT/repository/blobs/ID":
        return this.blob(id);
      case "GET MR":
        return [200, this.#mergeRequest()];
      case "GET MR/diffs":
        return page(this.#diffs().slice(0, this.limits.files));
      case "GET MR/discussions":
        return page(this.#discussions());
      case "POST MR/discussions":
        return this.#startThread(body.body, body.position);
      case "PUT MR/discussions/ID":
        return this.#resolve(id, body.resolved);
      case "POST MR/notes":
        return [201, this.addComment(body.body)];
      case "PUT MR/notes/ID":
        return this.editComment(id, body.body) ? [200, { id: Number(id) }] : NOT_FOUND;
      case "POST MR/approve":
        if (body.sha !== this.#refs().head_sha) return [409, { message: "SHA does not match HEAD of source branch" }];
        return this.#setStance("approved", UNAUTHORIZED);
      case "POST MR/unapprove":
        return this.#setStance("none", NOT_FOUND);
      default:
        return NOT_FOUND;
    }
  }

  #refs(head = "feature") {
    const [head_sha, start_sha] = this.origin.git("rev-parse", head, "main").split("\n");
    return { head_sha, start_sha, base_sha: this.origin.git("merge-base", "main", head) };
  }

  #mergeRequest() {
    const [count, most] = [this.files().length, this.limits.files];
    return {
      ...{ title: this.title, description: this.description || null, state: "opened", draft: false },
      ...{ author: { username: this.author }, web_url: `${this.url}/${PROJECT}/-/merge_requests/7` },
      ...{ target_branch: "main", diff_refs: this.#refs(), changes_count: count > most ? `${most}+` : `${count}` },
    };
  }

  #diffs(head?: string) {
    return this.files(head).map(({ filename, previous_filename = filename, status, patch, changes }) => ({
      ...{ new_path: filename, old_path: previous_filename, diff: patch ? `${patch}\n` : "" },
      ...{ new_file: status === "added", deleted_file: status === "removed", too_large: !patch && changes > 0 },
    }));
  }

  #folder(query: URLSearchParams) {
    const folder = query.get("path") ?? "";
    const entries = this.tree(`${query.get("ref")}:${folder}`);
    return entries.map(({ sha, path, ...rest }) => ({ ...rest, id: sha, path: folder ? `${folder}/${path}` : path }));
  }

  #discussions() {
    return [
      ...this.comments.map(({ id, author, body }) => ({
        id: `c${id}`,
        notes: [{ id, body, author: { username: author } }],
      })),
      ...this.threads.map(({ id, author, ...rest }, index) => ({
        id,
        notes: [{ id: 5000 + index, body: rest.body, resolved: rest.resolved, author: { username: author } }],
      })),
    ];
  }

  #startThread(body: string, position?: Position): Reply {
    if (position) {
      const { base_sha, start_sha } = this.#refs(position.head_sha);
      const isFile = (each: { new_path?: string; old_path?: string }) =>
        each.new_path === position.new_path && each.old_path === position.old_path;
      const isVersion = position.base_sha === base_sha && position.start_sha === start_sha;
      if (!isVersion || !isLineOfDiff(this.#diffs(position.head_sha).find(isFile)?.diff, position)) return BAD_POSITION;
      this.positions.push(position);
    }
    const [, above = 0, below = 0] = /suggestion:-(\d+)\+(\d+)/.exec(body) ?? [];
    const line = position?.new_line;
    const thread = {
      id: `d${this.threads.length}`,
      author: this.viewer,
      body,
      resolved: false,
      path: position?.new_path,
    };
    this.threads.push({ ...thread, lines: line ? [line - Number(above), line + Number(below)] : undefined });
    return [201, { id: thread.id }];
  }

  #resolve(id: string, resolved: boolean): Reply {
    const thread = this.threads.find((each) => each.id === id);
    if (!this.mayResolve) return [403, { message: "403 Forbidden" }];
    return thread ? [200, Object.assign(thread, { resolved })] : NOT_FOUND;
  }

  #setStance(stance: GitLabServer["stance"], ifSame: Reply): Reply {
    if (this.stance === stance) return ifSame;
    this.stance = stance;
    return [201, {}];
  }
}
