import path from "node:path";
import { Command } from "commander";
import { parse, stringify } from "yaml";
import type { Config } from "../../config/config.ts";
import { assertKnownKey, editedConfig, setConfigValues, splitKey } from "../../config/edit.ts";
import { type Entry, isApiKey, keyOf, nest } from "../../config/entries.ts";
import { keyVariableOf } from "../../config/environment.ts";
import { ignorePersonalFiles, personalConfigFile, personalRoot, userConfigFile } from "../../config/locations.ts";
import { PROVIDER_NAMES } from "../../config/provider-names.ts";
import { resolveConfig } from "../../config/resolve.ts";
import { openRepository } from "../../git/repository.ts";
import type { Environment } from "../../git/run.ts";
import { modelFor, providerInUse } from "../../providers/choose.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { isRecord } from "../../support/records.ts";
import { printable, printableLine } from "../../support/text.ts";
import { type DefineCommand, examples, type Invocation, notice, print } from "../invocation.ts";
import { valueMask } from "../mask-value.ts";
import { refuseTrackedConfig } from "../setup/save.ts";

const MASK = "********";

export const define: DefineCommand = (invocation) => {
  const config = new Command("config").description("show or change settings").addHelpText(
    "after",
    examples({
      "config show": "Every setting, with where it came from",
      "config get review.timeout": "One setting",
      "config set --local hooks.pre_push.review true": "Review on push, in this clone only",
    }),
  );
  config
    .command("show")
    .description("list every setting with its source; API keys are masked")
    .addHelpText("after", examples({ "config show --json": "Every setting, for a script" }))
    .option("--json", "print JSON")
    .action(invocation.action((flags: { json?: boolean }) => show(invocation, flags)));
  config
    .command("get")
    .description("print one setting, or a whole section")
    .addHelpText("after", examples({ "config get review.timeout": "One setting", "config get cache": "A section" }))
    .argument("<key>", "a dotted key, such as cache.ttl_days")
    .action(invocation.action((key: string) => get(invocation, key)));
  config
    .command("set")
    .description("change a setting in your own config file; an empty value removes it")
    .addHelpText(
      "after",
      examples({
        "config set cache.ttl_days 14": "For all your repositories",
        "config set --local review.timeout ''": "Remove this clone's own value",
      }),
    )
    .argument("<key>", "a dotted key, such as cache.ttl_days")
    .argument("<value>")
    .option("--local", "write .commitbrief/config.yml in this repository, not the file in your home")
    .action(
      invocation.action((key: string, value: string, flags: { local?: boolean }) => set(invocation, key, value, flags)),
    );
  return config;
};

/** The values in force, fit to be shown. */
async function visibleEntries(invocation: Invocation): Promise<Entry[]> {
  const { config, entries, notices, repository } = await resolveConfig(invocation);
  for (const text of notices) notice(text);
  const mask = valueMask(config);
  const shorten = (source: string): string =>
    repository && source.startsWith(repository.root + path.sep) ? path.relative(repository.root, source) : source;
  return [...entries, ...impliedEntries(config, invocation.env)].map((entry) => ({
    ...entry,
    value: isApiKey(entry) ? MASK : mask(entry),
    source: shorten(entry.source),
  }));
}

/** The provider and model that a review would take where no file names them. */
function impliedEntries(config: Config, env: Environment): Entry[] {
  const provider = providerInUse(config, env) ?? PROVIDER_NAMES[0];
  if (provider === "none") return [];
  const model = config.providers[provider]?.model ? undefined : modelFor(provider, config, env);
  const source = keyVariableOf(provider, config, env) ?? "default";
  return [
    ...(config.provider ? [] : [{ path: ["provider"], value: provider, source }]),
    ...(model
      ? [
          {
            path: ["providers", provider, "model"],
            value: model,
            source: env.COMMITBRIEF_MODEL ? "COMMITBRIEF_MODEL" : "default",
          },
        ]
      : []),
  ];
}

async function show(invocation: Invocation, flags: { json?: boolean }): Promise<ExitCode> {
  const entries = (await visibleEntries(invocation)).toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  if (flags.json) {
    const sources = Object.fromEntries(entries.map((entry) => [keyOf(entry), entry.source]));
    print(JSON.stringify({ config: nest(entries, {}), sources }, null, 2));
    return Exit.pass;
  }
  const rows = entries.map((entry) => ({ setting: `${keyOf(entry)}: ${inline(entry.value)}`, source: entry.source }));
  const width = Math.min(50, Math.max(...rows.map(({ setting }) => setting.length)));
  print(rows.map(({ setting, source }) => printableLine(`${setting.padEnd(width)}  # ${source}`)).join("\n"));
  return Exit.pass;
}

function inline(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

async function get(invocation: Invocation, key: string): Promise<ExitCode> {
  assertKnownKey(key);
  const value = splitKey(key).reduce<unknown>(
    (parent, name) => (isRecord(parent) && Object.hasOwn(parent, name) ? parent[name] : undefined),
    nest(await visibleEntries(invocation), {}),
  );
  if (value === undefined) notice(`${key} is not set.`);
  else print(printable(typeof value === "object" ? stringify(value).trimEnd() : String(value)));
  return Exit.pass;
}

async function set(invocation: Invocation, key: string, text: string, flags: { local?: boolean }): Promise<ExitCode> {
  const repository = flags.local ? await openRepository(invocation) : undefined;
  const file = repository ? personalConfigFile(personalRoot(repository)) : userConfigFile(invocation);
  const values = { [key]: /^\s*[[{]/.test(text) ? parseCollection(text) : text };
  if (repository) {
    // In this order, a bad value changes nothing, and a key is never in a file that git would take.
    if (editedConfig(file, values).holdsKey) await refuseTrackedConfig(repository);
    ignorePersonalFiles(personalRoot(repository));
  }
  setConfigValues(file, values);
  print(printableLine(`${text === "" ? "Removed" : "Set"} ${key} in ${file}`));

  const { entries, untrusted } = await resolveConfig(invocation);
  const winner = entries.find((entry) => keyOf(entry) === key);
  if (untrusted.some((entry) => keyOf(entry) === key && entry.source === file)) {
    notice("git tracks that file, so the value waits for `commitbrief trust`.");
  } else if (text !== "" && winner && winner.source !== file) {
    notice(`${winner.source} also sets ${key}, and wins here.`);
  }
  return Exit.pass;
}

function parseCollection(text: string): unknown {
  try {
    return parse(text);
  } catch {
    throw new UserError("The value starts like a list or a map, but is not valid YAML or JSON.", {
      hint: "Set one key at a time, as in `commitbrief config set cache.ttl_days 14`.",
    });
  }
}
