// A merge request on GitLab, through its REST API.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { Finding } from "../../findings/finding.ts";
import type { TreeEntry } from "../../git/commit-tree.ts";
import type { FetchSource } from "../../git/fetch.ts";
import type { GitContext } from "../../git/run.ts";
import type { SuppliedPatch } from "../../review/request.ts";
import { UserError } from "../../support/errors.ts";
import type { InlineFinding } from "../anchors.ts";
import { Api, isRefusal, objectId, type Request, type Waiting } from "../api.ts";
import { inlineComment, listComment } from "../comments.ts";
import {
  type Comment,
  type Conversation,
  type Forge,
  type NewReview,
  type Posted,
  type Pull,
  ReadOnlyToken,
  type Thread,
} from "../forge.ts";
import { isSummary, readThreadMarker, threadMarker } from "../markers.ts";
import type { MergeAddress } from "./address.ts";
import { httpTransport, NEEDS_TOKEN, type Token } from "./http.ts";

/** GitLab works out a merge request's diff in the background, and has no commits to name until then. */
const DIFF_WAITS_MS = [500, 1000, 2000, 4000, 8000];

const account = z.object({ username: z.string() });
const diffRefs = z.object({ base_sha: objectId, start_sha: objectId, head_sha: objectId });
const mergeRequestAnswer = z.object({
  title: z.string().default(""),
  description: z.string().nullish(),
  state: z.string(),
  draft: z.boolean().default(false),
  author: account.nullish(),
  target_branch: z.string().default(""),
  web_url: z.string().default(""),
  /** A number, with a plus after it when there are more files than GitLab lists. */
  changes_count: z.coerce.string().nullish(),
  diff_refs: diffRefs.optional().catch(undefined),
});
const diffAnswer = z.object({
  old_path: z.string(),
  new_path: z.string(),
  diff: z.string().nullish(),
  new_file: z.boolean().optional(),
  deleted_file: z.boolean().optional(),
  too_large: z.boolean().nullish(),
  collapsed: z.boolean().nullish(),
});
const treeEntry = z.object({ path: z.string(), mode: z.string(), type: z.string(), id: objectId });
const note = z.object({ id: z.number(), body: z.string(), author: account.nullish(), resolved: z.boolean().nullish() });
const discussion = z.object({ id: z.string(), notes: z.array(note) });

export class GitLab implements Forge {
  readonly name = "GitLab";
  readonly label: string;
  readonly #api: Api;
  readonly #origin: string;
  readonly #token: Token | undefined;
  readonly #project: string;
  readonly #mergeRequest: string;
  readonly #headRef: string;
  #webUrl = "";
  #viewer: string | undefined;

  constructor(context: GitContext, { api, project, iid }: MergeAddress, token: Token | undefined, waiting: Waiting) {
    this.label = `${project}!${iid}`;
    this.#api = new Api(httpTransport(context, api, token), waiting);
    this.#origin = new URL(api).origin;
    this.#token = token;
    this.#project = `projects/${encodeURIComponent(project)}`;
    this.#mergeRequest = `${this.#project}/merge_requests/${iid}`;
    this.#headRef = `refs/merge-requests/${iid}/head`;
  }

  async readPull(waits: readonly number[] = DIFF_WAITS_MS): Promise<Pull> {
    const answer = await this.#api.ask({ what: `read ${this.label}`, path: this.#mergeRequest }, mergeRequestAnswer);
    const { diff_refs: refs, changes_count: count } = answer;
    if (!refs) {
      if (waits.length > 0) return sleep(waits[0]).then(() => this.readPull(waits.slice(1)));
      throw new UserError(`GitLab has no diff for ${this.label} yet.`, { hint: "Run it again when it shows one." });
    }
    this.#webUrl = answer.web_url;
    return {
      title: answer.title,
      description: answer.description ?? "",
      author: answer.author?.username,
      isOpen: answer.state === "opened",
      isDraft: answer.draft,
      head: refs.head_sha,
      base: refs.start_sha,
      baseBranch: answer.target_branch,
      mergeBase: refs.base_sha,
      changedFiles: (Number.parseInt(count ?? "", 10) || 0) + Number(count?.endsWith("+") ?? false),
    };
  }

  async listPatches(): Promise<SuppliedPatch[]> {
    const request = { what: `list the files of ${this.label}`, path: `${this.#mergeRequest}/diffs` };
    return (await this.#api.allPages(request, diffAnswer)).map((file) => {
      const isRenamed = file.old_path !== file.new_path;
      const isOnlyRenamed = isRenamed && !file.too_large && !file.collapsed;
      return {
        path: file.new_path,
        oldPath: isRenamed ? file.old_path : undefined,
        status: file.deleted_file ? "deleted" : file.new_file ? "added" : "modified",
        diff: file.diff || (isOnlyRenamed ? "" : undefined),
      };
    });
  }

  /** The target project has the commits of a fork's merge request too. */
  async fetchSource({ baseBranch }: Pull): Promise<FetchSource> {
    const request = { what: "name the project's repository", path: this.#project };
    const url = await this.#api.ask(request, z.object({ http_url_to_repo: z.string() })).then(
      (project) => project.http_url_to_repo,
      // A job token may fetch, but may not read the project.
      () => this.#webUrl.replace(/(\/-)?\/merge_requests\/\d+$/, ".git"),
    );
    const user = this.#token?.isJob ? "gitlab-ci-token" : "oauth2";
    return {
      url,
      refs: [`refs/heads/${baseBranch}`, this.#headRef],
      login: this.#token && { origin: this.#origin, user, password: this.#token.value },
    };
  }

  listFolder(commit: string, folder?: TreeEntry): Promise<TreeEntry[]> {
    const query = new URLSearchParams({ ref: commit, ...(folder && { path: folder.path }) });
    const request = { what: "list the base's files", path: `${this.#project}/repository/tree?${query}` };
    return this.#api.allPages(request, treeEntry);
  }

  async readBlob({ id, path }: TreeEntry): Promise<Buffer> {
    const request = { what: `read ${path}`, path: `${this.#project}/repository/blobs/${id}` };
    return Buffer.from((await this.#api.ask(request, z.object({ content: z.string() }))).content, "base64");
  }

  async readConversation(): Promise<Conversation> {
    this.#viewer ??= await this.#readViewer();
    const threads = await this.listThreads(this.#viewer);
    const summary = threads.find(({ body }) => isSummary(body));
    return {
      viewer: this.#viewer,
      summary: summary && { id: String(summary.note), body: summary.body, url: this.#urlOf(summary.note) },
      reported: threads.flatMap(({ body }) => readThreadMarker(body)),
    };
  }

  async listThreads(viewer: string): Promise<(Thread & { note: number })[]> {
    const request = { what: `read the comments on ${this.label}`, path: `${this.#mergeRequest}/discussions` };
    return (await this.#api.allPages(request, discussion)).flatMap(({ id, notes: [first] }) =>
      first?.author?.username === viewer
        ? [{ id, note: first.id, body: first.body, isResolved: first.resolved === true }]
        : [],
    );
  }

  /** Each thread is a request of its own and carries its own marker, so a run that dies here can be repeated. */
  async post(review: NewReview): Promise<Posted> {
    const misplaced: Finding[] = [];
    for (const inline of review.inline) {
      await this.#startThread(positioned(inline, review.pull)).catch((error) => {
        if (!isRefusal(error, 400, 422)) throw error;
        misplaced.push(inline.finding);
      });
    }
    const list = listComment(review.headline, [...misplaced, ...review.listed]);
    if (list.findings.length > 0) {
      await this.#startThread({ body: `${threadMarker(list.findings)}\n\n${list.text}` });
    }
    const counts = { inline: review.inline.length - misplaced.length, listed: list.findings.length };
    return { ...counts, ...(await this.#takeStance(review)) };
  }

  async resolve({ id }: Thread): Promise<void> {
    const path = `${this.#mergeRequest}/discussions/${encodeURIComponent(id)}`;
    await this.#api.send({ what: "resolve a thread", method: "PUT", path, body: { resolved: true } });
  }

  async withdraw(): Promise<void> {
    const path = `${this.#mergeRequest}/unapprove`;
    // 404 says that there is no approval: a push may have reset it.
    await this.#api.send({ what: "withdraw the approval", method: "POST", path }).catch((error) => {
      if (!isRefusal(error, 404)) throw error;
    });
  }

  async saveSummary(body: string, existing: Comment | undefined): Promise<string> {
    const notes = `${this.#mergeRequest}/notes`;
    const target: Pick<Request, "method" | "path"> = existing
      ? { method: "PUT", path: `${notes}/${existing.id}` }
      : { method: "POST", path: notes };
    const request = { what: "post the summary", ...target, body: { body } };
    return this.#urlOf((await this.#api.ask(request, z.object({ id: z.number() }))).id);
  }

  async #readViewer(): Promise<string> {
    const isJob = new ReadOnlyToken("Nothing was posted, since a CI job token cannot post.", { hint: NEEDS_TOKEN });
    if (this.#token?.isJob) throw isJob;
    try {
      return (await this.#api.ask({ what: "tell whose token this is", path: "user" }, account)).username;
    } catch (error) {
      // No other kind of token can read a merge request and has no user.
      throw isRefusal(error, 401, 403) ? isJob : error;
    }
  }

  async #startThread(body: object): Promise<void> {
    await this.#api.send({ what: "post a finding", method: "POST", path: `${this.#mergeRequest}/discussions`, body });
  }

  /** The REST API cannot request changes. The summary says so, and the exit code enforces it. */
  async #takeStance({ stance, pull }: NewReview): Promise<Pick<Posted, "stance" | "complaint">> {
    if (stance !== "APPROVE") return { stance };
    try {
      const path = `${this.#mergeRequest}/approve`;
      await this.#api.send({ what: "approve", method: "POST", path, body: { sha: pull.head } });
      return { stance };
    } catch (error) {
      if (!isRefusal(error) || error.status >= 500) throw error;
      // GitLab gives a bare 401 for both.
      const complaint = error.status === 401 ? "this account may not approve, or already has" : error.complaint;
      return { stance: "COMMENT", complaint };
    }
  }

  #urlOf(noteId: number): string {
    return `${this.#webUrl}#note_${noteId}`;
  }
}

/** The thread stands on the first line of the range, and a suggestion counts the rest from there. */
function positioned(inline: InlineFinding, { head, base, mergeBase }: Pull): object {
  const { path, oldPath = path, first, from, to } = inline.anchor;
  return {
    body: inlineComment(inline, `suggestion:-0+${to - from}`),
    position: {
      ...{ position_type: "text", base_sha: mergeBase, start_sha: base, head_sha: head },
      ...{ old_path: oldPath, new_path: path },
      // An unchanged line needs both numbers.
      ...(first.kind !== "added" && { old_line: first.oldLine }),
      ...(first.kind !== "removed" && { new_line: first.newLine }),
    },
  };
}
