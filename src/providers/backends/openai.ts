// OpenAI has two APIs, and a `base_url` may lead to a server that has only one. This picks the one to use.
import type { Backend } from "../provider.ts";
import { sendToChat } from "./openai-chat.ts";
import { refusalIn } from "./openai-client.ts";
import { sendToResponses } from "./openai-responses.ts";

const RESPONSES_ONLY = /^(gpt-|o\d).*-(pro|codex|deep-research)\b|^codex-/;
/** What gateways and restricted keys answer on a route that they do not serve. 200 is a web page. */
const TURNED_AWAY = [200, 400, 403, 404, 405, 501];

export const send: Backend = (connection, prompt) => {
  const { provider, model } = connection.choice;
  if (provider !== "openai") return sendToChat(connection, prompt);
  const [turn] = prompt.tools?.turns ?? [];
  // A conversation stays with the API that began it. A turn of Responses is a list of items.
  if (turn) return (Array.isArray(turn.message) ? sendToResponses : sendToChat)(connection, prompt);
  // From gpt-5.4 on, Chat refuses tools to a model that thinks. All else goes to Chat, which more servers have.
  return (prompt.tools || RESPONSES_ONLY.test(model) ? responsesOrChat : chatOrResponses)(connection, prompt);
};

const responsesOrChat: Backend = (connection, prompt) =>
  sendToResponses(connection, prompt).catch(async (error) => {
    if (!TURNED_AWAY.includes(refusalIn(error)?.status ?? 0)) throw error;
    return sendToChat(connection, prompt).catch((second) => {
      throw pointsToResponses(second) && !lacksRoute(error) ? error : second;
    });
  });

const chatOrResponses: Backend = (connection, prompt) =>
  sendToChat(connection, prompt).catch(async (error) => {
    if (!pointsToResponses(error)) throw error;
    return sendToResponses(connection, prompt).catch((second) => {
      throw lacksRoute(second) ? error : second;
    });
  });

function pointsToResponses(error: unknown): boolean {
  return lacksRoute(error) || /v1\/responses|Responses API|not a chat model/.test(refusalIn(error)?.body ?? "");
}

/** A 404 that speaks of the model is about the model. */
function lacksRoute(error: unknown): boolean {
  const refusal = refusalIn(error);
  return refusal?.status === 404 && !/model/i.test(refusal.body);
}
