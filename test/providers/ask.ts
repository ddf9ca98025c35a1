import { z } from "zod";
import { chooseModel } from "../../src/providers/choose.ts";
import { connect } from "../../src/providers/connect.ts";

/** Asks for a retry without a wait. */
export const NOW = { "retry-after": "0" };

/** Its schema has what strict services reject: bounds, a pattern, an optional field and a union. */
export const PROMPT = {
  system: "Reply in JSON.",
  user: "+ const größe = 1;\n",
  schema: z.toJSONSchema(
    z.object({
      items: z
        .array(z.object({ line: z.int().min(1), end: z.int().nullable(), pattern: z.string().regex(/a/) }))
        .max(9),
      note: z.string().optional(),
    }),
  ),
  maxOutputTokens: 1000,
};

export async function ask(server, { settings = {}, prompt = {}, env = {} } = {}) {
  const config = { provider: server.provider, providers: { [server.provider]: server.settings(settings) } };
  const provider = await connect(chooseModel(config, env), config, env);
  return provider.complete({ ...PROMPT, ...prompt });
}

export function failureOf(server, options?) {
  return ask(server, options).then(
    (reply) => Promise.reject(new Error(`Expected a failure, not ${JSON.stringify(reply)}`)),
    (error) => error,
  );
}
