// Proves one pair: its witness must fail on the buggy version, for the stated reason, and pass on the twin.
import { existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { writeFileAtomic } from "../src/support/files.ts";
import { type Exit, execute } from "./execute.ts";
import { type Fixture, readTree, twinOf, type Witness } from "./fixtures.ts";
import { TOOLCHAINS } from "./toolchains.ts";

export type Witnessed = Fixture & { witness: Witness };

export type Proof = { proved: true } | { proved: false; reason: string; output: string };

type Attempt = Exit | { ending: "did not compile"; output: string };

// Only a hang should reach this: a first Go build with the race detector can take minutes on a busy machine.
const TIME_LIMIT_MS = 300_000;

/** `installed` is the folder of the language's packages. */
export async function prove(buggy: Witnessed, installed: string): Promise<Proof> {
  const { fails_with } = buggy.witness;
  const onBuggy = await tryVersion(buggy, buggy, installed);
  if (onBuggy.ending !== "failed") return unproved(`the buggy version ${onBuggy.ending}`, onBuggy);
  if (!onBuggy.output.includes(fails_with))
    return unproved(`the buggy version failed without "${fails_with}"`, onBuggy);

  const onTwin = await tryVersion(twinOf(buggy), buggy, installed);
  if (onTwin.ending !== "passed") return unproved(`the twin ${onTwin.ending}`, onTwin);
  if (onTwin.output.includes(fails_with)) return unproved(`the twin also printed "${fails_with}"`, onTwin);
  return { proved: true };
}

function unproved(reason: string, { output }: Attempt): Proof {
  return { proved: false, reason, output };
}

async function tryVersion(version: Fixture, buggy: Witnessed, installed: string): Promise<Attempt> {
  const { links = [], env, compile } = TOOLCHAINS[version.language];
  const files = new Map([...readTree(version, "after"), ...readTree(buggy, "witness")]);
  const cwd = mkdtempSync(path.join(tmpdir(), "commitbrief-witness-"));
  try {
    for (const [file, text] of files) writeFileAtomic(path.join(cwd, file), text);
    for (const link of links) {
      if (!existsSync(path.join(cwd, link))) symlinkSync(path.join(installed, link), path.join(cwd, link));
    }
    const options = { cwd, env: { ...process.env, ...env?.(installed) }, timeout: TIME_LIMIT_MS };
    const compiled = compile && (await execute(compile([...files.keys()]), options));
    if (compiled && compiled.ending !== "passed") return { ending: "did not compile", output: compiled.output };
    return await execute(buggy.witness.command, options);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
