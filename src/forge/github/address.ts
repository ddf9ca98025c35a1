// Which pull request the user means.
import type { GitContext } from "../../git/run.ts";
import { UserError } from "../../support/errors.ts";
import { isRecord, parseJson } from "../../support/records.ts";
import { gh } from "./gh.ts";

export interface RepositoryAddress {
  /** Undefined for gh's default host. */
  readonly host?: string;
  /** `OWNER/NAME` */
  readonly name: string;
}

export interface PullAddress extends RepositoryAddress {
  readonly number: number;
}

// Nothing else gets into a path of the API or an argument of gh.
const REPOSITORY =
  /^(?:(?:https?:\/\/)?(?:www\.)?(\w[\w.-]*(?::\d+)?)\/)?(\w[\w-]*\/(?!\.+(?:\/|$))[\w.-]+?)(?:\.git)?\/?$/;
const PULL = /^(?:(.+)(?:#|\/pull\/)|#)?([1-9]\d{0,8})$/;
/** What a browser adds to a pull request's URL: a tab, a query or an anchor. */
const AFTER_NUMBER = /(?<=\/pull\/\d+)[/?#].*/;

/** `id` is a number, `OWNER/NAME#NUMBER` or a URL. With no repository named, gh takes it from the clone's remotes. */
export async function locatePull(context: GitContext, id: string, repo?: string): Promise<PullAddress> {
  const [, inId, number] = PULL.exec(id.replace(AFTER_NUMBER, "")) ?? [];
  if (!number) {
    throw new UserError(`"${id}" does not name a pull request.`, {
      hint: "Give its number, its URL or OWNER/NAME#NUMBER.",
    });
  }
  const [own, flagged] = [inId, repo].map((text) => (text === undefined ? undefined : parseRepository(text)));
  if (own && flagged && !areSame(own, flagged)) {
    throw new UserError(`${id} is not in ${repo}.`, { hint: "Drop --repo, or give only the number." });
  }
  const named = own?.host ? own : (flagged ?? own);
  return { ...(named ?? parseRepository(context.env.GH_REPO || (await urlOfClone(context)))), number: Number(number) };
}

function parseRepository(text: string): RepositoryAddress {
  const [, host, name] = REPOSITORY.exec(text) ?? [];
  if (name) return { host, name };
  throw new UserError(`"${text}" does not name a repository.`, { hint: "Write OWNER/NAME or HOST/OWNER/NAME." });
}

function areSame(one: RepositoryAddress, other: RepositoryAddress): boolean {
  const hostsAgree = !one.host || !other.host || one.host === other.host;
  return hostsAgree && one.name.toLowerCase() === other.name.toLowerCase();
}

/** `gh api` could fill in the owner and name itself, but would ask its default host, not the remote's. */
async function urlOfClone(context: GitContext): Promise<string> {
  const answer = parseJson(await gh(context, ["repo", "view", "--json", "url"], "tell which repository is meant"));
  return isRecord(answer) ? String(answer.url) : "";
}
