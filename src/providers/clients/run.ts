// Has the user's coding client answer one prompt, in an empty temporary folder. The client signs in by itself.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onExit } from "signal-exit";
import type { ClientName } from "../../config/provider-names.ts";
import { UserError } from "../../support/errors.ts";
import { type Ending, runChild } from "../../support/run-child.ts";
import type { Environment } from "../../support/search-path.ts";
import type { Prompt, Provider, Reply } from "../provider.ts";
import { CLIENT_DEFAULT_MODEL, VENDORS } from "../vendors.ts";
import { client as claude } from "./claude.ts";
import { type Client, WORKING_FOLDER } from "./client.ts";
import { client as codex } from "./codex.ts";
import { explainFailure } from "./failure.ts";
import { resolveClient } from "./find.ts";
import { client as gemini } from "./gemini.ts";

const CLIENTS: Readonly<Record<ClientName, Client>> = {
  "claude-cli": claude,
  "codex-cli": codex,
  "gemini-cli": gemini,
};

/** Set for the client and all that it starts, such as a hook that its administrator enforces. */
const INSIDE_CLIENT = "COMMITBRIEF_INSIDE_CLIENT";
/** The model's name is the only argument that a config file can set, so it must not read as a flag. */
const MODEL_NAME = /^\w[\w.:/@[\]-]*$/;
/** These would lead the client back into the repository. git sets its own for a hook. */
const PLACE_VARIABLE = /^(GIT_.*|PWD|OLDPWD|INIT_CWD|(CLAUDE|GEMINI)_PROJECT_DIR)$/;

export function connectClient(provider: ClientName, model: string, env: Environment): Provider {
  if (env[INSIDE_CLIENT]) {
    throw new UserError("This review was started by a client that is itself reviewing for commitbrief.", {
      hint: "It was stopped so that reviews do not start each other without end. The first review goes on.",
    });
  }
  if (!MODEL_NAME.test(model)) {
    throw new UserError(`"${model}" is not the name of a model.`, {
      hint: `Correct --model or providers.${provider}.model. Nothing else can be passed to ${VENDORS[provider].label}.`,
    });
  }
  const program = resolveClient(provider, env);
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !PLACE_VARIABLE.test(name)));

  async function ask(prompt: Prompt, folder: string): Promise<Reply> {
    const cwd = path.join(folder, WORKING_FOLDER);
    fs.mkdirSync(cwd);
    const toolServer = prompt.tools && (await (await import("./tool-server.ts")).serveTools(prompt.tools, folder));
    try {
      const command = CLIENTS[provider].command({
        prompt,
        model: model === CLIENT_DEFAULT_MODEL ? undefined : model,
        toolServer,
        write: (name, content) => writeFile(path.join(folder, name), content),
      });
      const ending = await runChild([program, ...command.args], {
        cwd,
        env: { ...inherited, ...command.env, [INSIDE_CLIENT]: "1" },
        input: command.input,
        signal: prompt.signal,
      });
      return replyOf(provider, ending);
    } finally {
      toolServer?.close();
    }
  }

  return { complete: (prompt) => inTemporaryFolder((folder) => ask(prompt, folder)) };
}

function replyOf(provider: ClientName, ending: Ending): Reply {
  if (ending.kind === "not-started") throw explainFailure(provider, `it could not start: ${ending.code}`);
  if (ending.kind !== "exited") throw explainFailure(provider, "it was killed");
  const { status, stdout, stderr } = ending;
  const reply = CLIENTS[provider].read(ending);
  if ("text" in reply && status === 0) return reply;
  const said = "text" in reply ? cause(stderr) : reply.complaint || cause(stderr) || cause(stdout);
  throw explainFailure(provider, said || `exit code ${status}, and no answer`, status);
}

/** The output from its first error on, since warnings often come before that. */
function cause(output: string): string {
  return output.slice(Math.max(0, output.search(/^\W*error/im))).trim();
}

async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "commitbrief-"));
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const stopWatchingExit = onExit(remove, { alwaysLast: true });
  try {
    return await work(folder);
  } finally {
    stopWatchingExit();
    remove();
  }
}

function writeFile(file: string, content: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}
