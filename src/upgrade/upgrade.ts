import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { findRepository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { installedHooks } from "../install/install.ts";
import { layout } from "../install/layout.ts";
import { readManifest } from "../install/manifest.ts";
import { lastingPath, type Program } from "../install/program.ts";
import { UserError } from "../support/errors.ts";
import { commandLine, handOver, runnerCommand, upgradeCommand } from "./hand-over.ts";
import { findOrigin, type Managed } from "./origin.ts";
import { compareVersions, downloadVerified, newestRelease } from "./release.ts";
import { replaceRelease, sweep } from "./replace.ts";
import { requireWritable } from "./writable.ts";

export interface UpgradeRequest extends GitContext {
  readonly signal: AbortSignal;
  readonly program: Program;
  /** Report, and change nothing. */
  readonly check: boolean;
  say(line: string): void;
}

export async function upgrade(request: UpgradeRequest): Promise<void> {
  const { program, say } = request;
  const root = path.dirname(program.dir);
  const origin = findOrigin(root, request.cwd);
  switch (origin.kind) {
    case "checkout":
      say(`This copy is a checkout. To upgrade it, run: ${commandLine(["cd", root])} && git pull && npm ci`);
      return;
    case "runner":
      say("This copy runs from a package runner's cache or a git directory, and is not installed anywhere.");
      say(`To bring a repository's hooks up to date, run there: ${runnerCommand(origin.source)}`);
      return;
    case "managed":
      return upgradeManaged(request, path.resolve(lastingPath(root)), origin);
    case "release":
      return upgradeRelease(request, root);
  }
}

async function upgradeManaged(request: UpgradeRequest, root: string, origin: Managed): Promise<void> {
  const { manager, project, source } = origin;
  const before = versionAt(root);
  const where = project === undefined ? "globally" : `in ${project}`;
  request.say(`commitbrief ${before} was installed ${where} by ${manager}${source ? `, from ${source}` : ""}.`);
  if (source === undefined) {
    const hint = `Install it again from where you got it: ${commandLine(upgradeCommand(origin))}`;
    if (request.check) return request.say(hint);
    throw new UserError(`${manager} has no record of where this copy came from.`, { hint });
  }
  const command = upgradeCommand(origin);
  request.say(`${request.check ? "To upgrade it, run" : "Running"}: ${commandLine(command)}`);
  if (request.check) return;
  handOver(request, origin, command);
  const after = versionAt(root);
  request.say(after === before ? `commitbrief is still at ${after}.` : `Upgraded to commitbrief ${after}.`);
  await refreshHooks(request, root);
}

async function upgradeRelease(request: UpgradeRequest, root: string): Promise<void> {
  const { check, say, program } = request;
  const { version = "0.0.0", releases } = readManifest(root)?.data ?? {};
  if (!releases || !/^https?:\/\//.test(releases) || !URL.canParse(releases)) {
    throw new UserError(
      `This copy was unpacked by hand, and no release location is set in ${path.join(root, "package.json")}.`,
      {
        hint: "Unpack a newer release over it, or set `releases` there to the URL of the folder that holds checksums.txt.",
      },
    );
  }
  const again = commandLine([path.join(program.dir, "cli.cjs"), "upgrade"]);
  if (!check) for (const dir of [root, program.dir]) requireWritable(dir, again);

  const release = await newestRelease(request, releases);
  if (compareVersions(release.version, version) <= 0) {
    say(`commitbrief ${version} is up to date.`);
    if (!check) sweep(root, version);
  } else if (check) {
    say(`commitbrief ${release.version} is out; this is ${version}. To get it, run: commitbrief upgrade`);
  } else {
    await replaceRelease(root, await downloadVerified(request, release), release.version);
    say(`Upgraded commitbrief from ${version} to ${release.version}.`);
  }
  if (!check) await refreshHooks(request, root);
}

function versionAt(root: string): string {
  return readManifest(root)?.data.version ?? "?";
}

/**
 * Hooks that were installed from this copy follow it by themselves. In the current repository, the new version also
 * renews the scripts and the spare copy, whichever commitbrief they came from.
 */
async function refreshHooks(request: UpgradeRequest, root: string): Promise<void> {
  const repository = await findRepository(request);
  const hooks = repository && fs.existsSync(layout(repository).launcher) ? await installedHooks(repository) : [];
  if (hooks.length === 0) return;
  const args = [path.join(root, "dist", "cli.cjs"), "install-hooks", ...hooks.flatMap((hook) => ["--hook", hook])];
  const { status } = spawnSync(request.program.node, args, {
    cwd: request.cwd,
    env: request.env,
    stdio: ["ignore", "ignore", 2],
  });
  if (status !== 0)
    throw new UserError("The hooks of this repository were not renewed.", { hint: "Run: commitbrief install-hooks" });
  request.say("The hooks of this repository run it too.");
}
