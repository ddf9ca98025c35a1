// Which merge request the user means, and so which host is sent the token. No file of the work tree has a say.
import { remoteUrls } from "../../git/fetch.ts";
import type { GitContext } from "../../git/run.ts";
import { UserError } from "../../support/errors.ts";

export interface MergeAddress {
  /** Such as `https://gitlab.com/api/v4`. */
  readonly api: string;
  /** `GROUP/SUBGROUP/PROJECT`, or the project's number. */
  readonly project: string;
  readonly iid: number;
}

interface Project {
  /** Such as `https://gitlab.com`. Undefined for a bare path. */
  readonly origin?: string;
  readonly path: string;
}

const MERGE_REQUEST = /^(?:(.+)(?:!|\/-\/merge_requests\/)|!)?([1-9]\d{0,8})$/;
/** What a browser adds to a merge request's URL: a tab, a query or an anchor. */
const AFTER_NUMBER = /(?<=\/merge_requests\/\d+)[/?#].*/;
const PROJECT_PATH = /^(?:\d+|\w[\w.-]*(?:\/\w[\w.-]*)+)$/;
/** git's short form for SSH, as in `git@gitlab.com:acme/shop.git`. */
const SCP_LIKE = /^((?:[^@/:]+@)?[^@/:]{2,}):(?!\/\/)\/?(.+)$/;

/** `id` is a number, `GROUP/PROJECT!NUMBER` or a URL. */
export async function locateMergeRequest(context: GitContext, id: string, repo?: string): Promise<MergeAddress> {
  const [, inId, iid] = MERGE_REQUEST.exec(id.replace(AFTER_NUMBER, "")) ?? [];
  if (!iid) {
    throw new UserError(`"${id}" does not name a merge request.`, {
      hint: "Give its number, its URL or GROUP/PROJECT!NUMBER.",
    });
  }
  const [own, flagged] = [inId, repo].map((text) => (text === undefined ? undefined : namedProject(text)));
  if (own && flagged && own.path.toLowerCase() !== flagged.path.toLowerCase()) {
    throw new UserError(`${id} is not in ${repo}.`, { hint: "Drop --repo, or give only the number." });
  }
  const { env } = context;
  const ofClone = await projectOfClone(context);
  const api = apiAddress(own?.origin ?? flagged?.origin, env.CI_API_V4_URL, ofClone?.origin);
  // In a fork's pipeline, CI_PROJECT_PATH and the remote are the fork, where the merge request is not.
  const ofPipeline = env.CI_MERGE_REQUEST_PROJECT_PATH || env.CI_MERGE_REQUEST_PROJECT_ID;
  const path = (own ?? flagged)?.path || ofPipeline || ofClone?.path || env.CI_PROJECT_PATH || env.CI_PROJECT_ID;
  if (!path) throw new UserError("Cannot tell which project is meant.", { hint: "Name it: --repo GROUP/PROJECT." });
  return { api, project: ofPipeline === path ? path : belowRoot(path, api), iid: Number(iid) };
}

function apiAddress(named: string | undefined, variable: string | undefined, ofClone: string | undefined): string {
  const url = variable?.trim().replace(/\/+$/, "");
  if (url && !(/^https?:\/\//i.test(url) && URL.canParse(url))) {
    throw new UserError("CI_API_V4_URL is not a URL.", { hint: "Write it as https://HOST/api/v4." });
  }
  if (url && (!named || new URL(url).origin === named)) return url;
  const origin = named ?? ofClone;
  if (origin && origin !== "https://github.com") return `${origin}/api/v4`;
  throw new UserError(origin ? "This project is on GitHub." : "Cannot tell which GitLab host is meant.", {
    hint: origin ? "Use `remote pr`." : "Give the merge request's URL, or set CI_API_V4_URL to https://HOST/api/v4.",
  });
}

/** GitLab may be installed in a folder of its host, which the URL of a project then starts with. */
function belowRoot(path: string, api: string): string {
  const folder = new URL(api).pathname.replace(/^\/|api\/v4$/g, "");
  const rest = path.slice(folder.length);
  return path.startsWith(folder) && rest.includes("/") ? rest : path;
}

/** In the clone of a fork, merge requests are in `upstream`. One on another host must not be sent the token. */
async function projectOfClone(context: GitContext): Promise<Project | undefined> {
  const [origin, upstream] = await Promise.all(
    ["origin", "upstream"].map(async (name) => {
      const projects = (await remoteUrls(context, name)).map(parseProject);
      return projects.find((project) => project?.origin);
    }),
  );
  return !origin || upstream?.origin === origin.origin ? upstream : origin;
}

function namedProject(text: string): Project {
  const project = parseProject(text);
  if (project) return project;
  throw new UserError(`"${text}" does not name a project.`, { hint: "Write GROUP/PROJECT, or the project's URL." });
}

function parseProject(text: string): Project | undefined {
  const address = text.replace(SCP_LIKE, "ssh://$1/$2");
  const url = /^(https?|ssh):\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  const path = (url?.pathname.slice(1) ?? text).replace(/(\.git)?\/*$/, "");
  if (!PROJECT_PATH.test(path)) return undefined;
  // The port of SSH says nothing of the API's.
  return { path, origin: url?.protocol === "ssh:" ? `https://${url.hostname}` : url?.origin };
}
