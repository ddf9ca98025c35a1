// A real Ollama server and a real model. It is far too small to review well, so only the mechanics are judged.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { LOCAL_MODEL, startLocalOllama, WEIGHTS } from "../../eval/local-model.ts";
import { newRepo } from "../support/sandbox.ts";
import { needPrograms, skipWithout } from "../support/tools.ts";
import { failureOf } from "./ask.ts";

const TEN_MINUTES = 600_000;

test("a review runs end to end on Ollama", {
  timeout: TEN_MINUTES,
}, async (context) => {
  needPrograms(context, "ollama");
  skipWithout(context, "SmolLM2-135M-Instruct", existsSync(WEIGHTS));
  const ollama = await startLocalOllama();
  context.onTestFinished(ollama.stop);

  const settings = { model: LOCAL_MODEL.name, base_url: ollama.url, context_window: LOCAL_MODEL.contextWindow };
  const repo = newRepo();
  repo.box.home.write({
    ".commitbrief/config.yml": JSON.stringify({ provider: "ollama", providers: { ollama: settings } }),
  });
  repo.seed({ "COMMITBRIEF.md": "Report bugs only.\n" });
  repo.stage({ "last.js": "export const last = (items) => items[items.length];\n" });

  const ran = await repo.cli(["review", "--json"]);
  expect(ran.status, ran.stderr).toBe(0);
  const { meta, findings, content } = JSON.parse(ran.stdout);
  expect(meta).toMatchObject({ provider: "ollama", model: LOCAL_MODEL.name, cost_usd: 0, cached: false });
  expect(meta.usage.input_tokens).toBeGreaterThan(500);
  expect(meta.usage.output_tokens).toBeGreaterThan(0);
  if (meta.degrade_reason) {
    // The server holds the reply to the schema, so the one way to fail is to run out of tokens.
    expect({ reason: meta.degrade_reason, findings }).toEqual({ reason: "malformed-json", findings: [] });
    expect(content).toMatch(/^\{\s*"findings"/);
  } else {
    const again = JSON.parse((await repo.cli(["review", "--json"])).stdout);
    expect(again).toMatchObject({ findings, meta: { cached: true } });
  }

  const server = { provider: "ollama", settings: (extra) => ({ ...settings, ...extra }) };
  expect(await failureOf(server, { prompt: { user: "1".repeat(4000) } })).toMatchObject({ kind: "too-long" });
  expect(await failureOf(server, { settings: { model: "absent" } })).toMatchObject({ kind: "model" });

  // It is also a real OpenAI-compatible server.
  await repo.cli(["config", "set", "providers.openai-compatible.base_url", `${ollama.url}/v1`]);
  const compatible = await repo.cli(["providers", "test", "openai-compatible", "--model", LOCAL_MODEL.name]);
  expect(compatible).toMatchObject({ status: 0, stderr: "" });
});
