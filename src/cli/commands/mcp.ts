import { statSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";

export const define: DefineCommand = (invocation) =>
  new Command("mcp")
    .description("serve review, leaks and guard to an agent, by MCP on stdio")
    .argument("[directory]", "the repository (default: the current directory)")
    .addHelpText(
      "after",
      examples({
        mcp: "What an MCP client starts, in the repository",
        "mcp ~/code/shop": "For a client that starts its servers elsewhere",
      }),
    )
    .action(invocation.action((directory: string | undefined) => serve(invocation, directory)));

async function serve({ cwd: here, env, signal }: Invocation, directory = "."): Promise<ExitCode> {
  const cwd = path.resolve(here, directory);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${cwd} is not a directory.`, { hint: "Give the full path of a repository." });
  }
  if (process.stdin.isTTY) notice("Waiting for an MCP client on stdin. Ctrl-D ends it.");

  const { serveOnStdio } = await import("../../mcp/server.ts");
  // A parser's complaint would quote the message.
  await serveOnStdio({ cwd, env, signal }, ({ name }) => notice(`A message from the client was not usable (${name}).`));
  return Exit.pass;
}
