import { Command } from "commander";
import { isClient, PROVIDER_NAMES, type ProviderName } from "../../config/provider-names.ts";
import { resolveConfig } from "../../config/resolve.ts";
import type { Environment } from "../../git/run.ts";
import { chooseModel, type ModelFlags, modelFor, parseProviderName, providerInUse } from "../../providers/choose.ts";
import { findClient } from "../../providers/clients/find.ts";
import { describeAccess } from "../../providers/connect.ts";
import { findKey } from "../../providers/endpoint.ts";
import { describeMeasurement, findMeasurement } from "../../providers/measurements.ts";
import { ratesOf } from "../../providers/prices.ts";
import { probe } from "../../providers/probe.ts";
import type { ModelConfig } from "../../providers/provider.ts";
import { modelLabel } from "../../providers/vendors.ts";
import { promptHash } from "../../review/model/prompt.ts";
import { isUserError, UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { printableLine } from "../../support/text.ts";
import { milliseconds } from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice, print } from "../invocation.ts";
import { describeProbe, describeRates, NOT_JSON } from "../model-facts.ts";
import { withProgress } from "../progress.ts";
import { openConfigTarget, saveSettings } from "../setup/save.ts";

type UseFlags = { model?: string; local?: boolean };
type TestFlags = { model?: string; timeout?: number };

export const define: DefineCommand = (invocation) => {
  const providers = new Command("providers").description("list, choose or test model providers").addHelpText(
    "after",
    examples({
      "providers list": "Each provider's model, price, key and measured quality",
      "providers use claude-cli": "Review with Claude Code, and no API key",
      "providers use ollama --model qwen2.5-coder:14b": "Review with a local model from now on",
      "providers test": "Make one small call to the provider in use",
    }),
  );
  providers
    .command("list")
    .description("show each provider's model, price, key and measured quality")
    .addHelpText("after", examples({ "providers list --json": "The table, for a script" }))
    .option("--json", "print JSON")
    .action(invocation.action((flags: { json?: boolean }) => list(invocation, flags)));
  providers
    .command("use")
    .description("review with this provider from now on")
    .addHelpText(
      "after",
      examples({
        "providers use anthropic": "In all your repositories",
        "providers use none --local": "Only the offline checks, in this one",
      }),
    )
    .argument("<provider>", `${PROVIDER_NAMES.join(", ")} or none`)
    .option("--model <name>", "and with this model")
    .option("--local", "in this repository only")
    .action(invocation.action((name: string, flags: UseFlags) => use(invocation, name, flags)));
  providers
    .command("test")
    .description("make one small call, to check the address, the key or sign-in, and the model")
    .addHelpText(
      "after",
      examples({
        "providers test": "The provider in use",
        "providers test ollama --timeout 5m": "A local model that is slow to load",
      }),
    )
    .argument("[provider]", "by default, the one in use")
    .option("--model <name>", "test this model")
    .option("--timeout <time>", "how long to wait (default: 2m)", milliseconds)
    .action(
      invocation.action((provider: string | undefined, flags: TestFlags) => test(invocation, { ...flags, provider })),
    );
  return providers;
};

async function readConfig(invocation: Invocation): Promise<ModelConfig> {
  const { config, notices } = await resolveConfig(invocation);
  for (const text of notices) notice(text);
  return config;
}

async function list(invocation: Invocation, flags: { json?: boolean }): Promise<ExitCode> {
  const config = await readConfig(invocation);
  const entries = await Promise.all(PROVIDER_NAMES.map((provider) => entryFor(provider, config, invocation.env)));
  if (flags.json) {
    print(JSON.stringify(entries, null, 2));
    return Exit.pass;
  }
  const rows = entries.map(({ provider, active, model, usd_per_1m, key_source, program, measurement }) => [
    `${active ? "*" : " "} ${provider}`,
    printableLine(model ?? "-"),
    describeRates(usd_per_1m),
    isClient(provider) ? describeClient(program) : (key_source?.replace(/^providers\..*/, "stored") ?? "-"),
    describeMeasurement(measurement),
  ]);
  print(aligned([["  Provider", "Model", "In / out", "Key", "Review quality"], ...rows]));
  const state = entries.some(({ active }) => active) ? "* is in use." : "None is in use: run `commitbrief setup`.";
  print(`\nPrices are US dollars for a million tokens. ${state}`);
  return Exit.pass;
}

async function entryFor(provider: ProviderName, config: ModelConfig, env: Environment) {
  const model = modelFor(provider, config, env);
  return {
    provider,
    active: provider === providerInUse(config, env),
    model,
    usd_per_1m: model === undefined ? undefined : await ratesOf({ provider, model }, config),
    key_source: findKey(provider, config, env)?.source,
    program: isClient(provider) ? findClient(provider, env) : undefined,
    measurement: model === undefined ? undefined : findMeasurement({ provider, model }, promptHash()),
  };
}

function describeClient(program: string | undefined): string {
  return program ? "its own sign-in" : "not installed";
}

function aligned(rows: readonly string[][]): string {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

async function use(invocation: Invocation, name: string, { model, local }: UseFlags): Promise<ExitCode> {
  const provider = name.toLowerCase() === "none" ? "none" : parseProviderName(name);
  if (provider === "none" && model)
    throw new UserError("The provider none takes no model.", { hint: "Leave out --model." });
  const target = await openConfigTarget(invocation, local);
  const { config, overridden } = await saveSettings(invocation, target, provider, model ? { model } : {});
  print(printableLine(`Set the provider to ${provider}${model ? `, with the model ${model},` : ""} in ${target.file}`));
  for (const text of overridden) notice(text);
  if (provider !== "none") noticeWhatIsMissing(provider, config, invocation.env);
  return Exit.pass;
}

function noticeWhatIsMissing(provider: ProviderName, config: ModelConfig, env: Environment): void {
  try {
    describeAccess(provider, config, env);
    chooseModel(config, env, { provider });
  } catch (error) {
    if (!isUserError(error)) throw error;
    notice(`${error.message}\n${error.hint}`);
  }
}

async function test(invocation: Invocation, flags: ModelFlags & TestFlags): Promise<ExitCode> {
  const config = await readConfig(invocation);
  const choice = chooseModel(config, invocation.env, flags);
  const result = await withProgress({}, (progress) => {
    progress.update(`Asking ${modelLabel(choice)}`);
    return probe(choice, config, invocation, flags.timeout);
  });
  print(await describeProbe(choice, result, config));
  if (!result.repliedInJson) notice(NOT_JSON);
  return Exit.pass;
}
