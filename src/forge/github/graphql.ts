// What only GitHub's GraphQL API offers: review threads, and the login of an app.
import * as z from "zod";
import type { Api } from "../api.ts";
import type { Thread } from "../forge.ts";
import type { PullAddress } from "./address.ts";

const THREADS = `query($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { body author { login } } } }
      }
    }
  }
}`;
const RESOLVE = "mutation($threadId: ID!) { resolveReviewThread(input: { threadId: $threadId }) { thread { id } } }";

const account = z.object({ login: z.string() });
const thread = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  comments: z.object({ nodes: z.array(z.object({ body: z.string(), author: account.nullable() })) }),
});
const threadPage = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() }),
  nodes: z.array(thread),
});
const threadsAnswer = z.object({ repository: z.object({ pullRequest: z.object({ reviewThreads: threadPage }) }) });

export async function listThreads(api: Api, address: PullAddress, viewer: string): Promise<Thread[]> {
  const [owner, name] = address.name.split("/");
  const threads: z.infer<typeof thread>[] = [];
  let cursor: string | null | undefined = null;
  do {
    const variables: object = { owner, name, number: address.number, cursor };
    const { repository } = await ask(api, "list the review threads", { query: THREADS, variables }, threadsAnswer);
    const { pageInfo, nodes } = repository.pullRequest.reviewThreads;
    threads.push(...nodes);
    cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor);

  return threads.flatMap(({ id, isResolved, comments }) => {
    const [first] = comments.nodes;
    // GraphQL gives an app's login without the ending.
    const isOurs = first?.author && [first.author.login, asBot(first.author.login)].includes(viewer);
    return isOurs ? [{ id, body: first.body, isResolved }] : [];
  });
}

export async function resolveThread(api: Api, { id }: Thread): Promise<void> {
  const what = "resolve a thread, which takes `contents: write` in a workflow";
  await ask(api, what, { query: RESOLVE, variables: { threadId: id } }, z.unknown());
}

/** As the REST API spells it. */
export async function botLogin(api: Api): Promise<string> {
  const query = "{ viewer { login } }";
  return asBot((await ask(api, "tell who is signed in", { query }, z.object({ viewer: account }))).viewer.login);
}

function asBot(login: string): string {
  return login.replace(/(\[bot\])?$/, "[bot]");
}

/** GraphQL refuses with HTTP 200 and a list of errors. */
async function ask<Data>(api: Api, what: string, body: object, data: z.ZodType<Data>): Promise<Data> {
  const refused = z.object({ errors: z.array(z.object({ message: z.string() })).min(1) });
  const answer = await api.ask({ what, method: "POST", path: "graphql", body }, z.union([refused, z.object({ data })]));
  if ("errors" in answer) throw api.refusal({ what }, 200, answer.errors.map(({ message }) => message).join("; "));
  return answer.data;
}
