import { expect, test } from "vitest";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepoWithOrigin } from "../support/sandbox.ts";

const BUG = "eval(request.body);";
const FINDING = { severity: "critical", rule_id: "sec.injection", title: "The body is run as code", evidence: BUG };
const reason = expect.stringContaining("app.js:11: critical: The body is run as code");

const STOPS = {
  claude: { event: "Stop", again: { stop_hook_active: true }, reply: { decision: "block", reason } },
  codex: { event: "Stop", again: { stop_hook_active: true }, reply: { decision: "block", reason } },
  gemini: { event: "AfterAgent", again: { stop_hook_active: true }, reply: { decision: "deny", reason } },
  cursor: { event: "stop", again: { loop_count: 1 }, reply: { followup_message: reason } },
};

test("at stop, each agent is handed a blocking finding once in a session, until it is fixed", async () => {
  const repo = newRepoWithOrigin();
  const stop = async (agent, session, more = {}) => {
    const payload = { hook_event_name: STOPS[agent].event, session_id: session, conversation_id: session, ...more };
    return JSON.parse((await repo.cli(["hook", "agent", agent], { input: JSON.stringify(payload) })).stdout);
  };
  await useModel(repo, findingsReply(FINDING));
  repo.stage({ "app.js": `${filler(10)}${BUG}\n` });
  expect(await stop("claude", "one")).toEqual({});
  await repo.cli(["review"]);

  for (const [agent, { again, reply }] of Object.entries(STOPS)) {
    expect(await stop(agent, "one", again)).toEqual({});
    expect(await stop(agent, "one")).toEqual(reply);
    expect(await stop(agent, "one")).toEqual({});
  }
  expect(await stop("cursor", "two", { status: "aborted" })).toEqual({});
  expect(await stop("claude", "two")).toEqual(STOPS.claude.reply);
  repo.write({ "app.js": filler(11) });
  expect(await stop("claude", "three")).toEqual({});
});
