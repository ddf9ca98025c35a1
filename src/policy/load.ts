import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { POLICY } from "../config/locations.ts";
import { viaSnapshot } from "../config/snapshot.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";

export interface PolicyInForce {
  readonly policy: Policy;
  /** What a verdict calls it. */
  readonly name: string;
}

export const NO_POLICY_FILE: PolicyInForce = { policy: DEFAULT_POLICY, name: "the default policy" };

/** The repository's policy, or the default where it has none. */
export async function loadPolicy(repository: Repository): Promise<PolicyInForce> {
  const onDisk = await viaSnapshot(repository, "policy", [], (read) =>
    findPolicy((name) => read(path.join(repository.root, name))),
  );
  if (onDisk.name !== NO_POLICY_FILE.name) return onDisk;
  refuseBrokenLink(path.join(repository.root, POLICY));
  if (!existsSync(path.join(repository.gitDir, "info", "sparse-checkout"))) return onDisk;
  const { readOutsideCheckout } = await import("../git/sparse.ts");
  return findPolicy((name) => readOutsideCheckout(repository, name));
}

/** A link to a shared policy, in a submodule that is not checked out, must not pass for having none. */
function refuseBrokenLink(file: string): void {
  if (!existsSync(`${path.dirname(file)}/`) || !lstatSync(file, { throwIfNoEntry: false })) return;
  throw new UserError(`${POLICY} is not a file, nor a link that leads to one.`, {
    hint: "Restore what it points to, or delete it to use the default policy.",
  });
}

async function findPolicy(
  read: (name: string) => Buffer | undefined | Promise<Buffer | undefined>,
): Promise<PolicyInForce> {
  // A policy that went unread for its file's ending would let through what the team meant to block.
  for (const name of [POLICY, POLICY.replace(/yml$/, "yaml")]) {
    const bytes = await read(name);
    if (bytes) return parse(name, bytes);
  }
  return NO_POLICY_FILE;
}

/** A policy that the user named, which therefore has to exist. */
export async function readPolicyFile(name: string, cwd: string): Promise<PolicyInForce> {
  const bytes = readOptionalFile(path.resolve(cwd, name));
  if (bytes) return parse(name, bytes);
  throw new UserError(`There is no policy file at ${name}.`, {
    hint: "Check the path, or write one with `commitbrief init`.",
  });
}

async function parse(name: string, bytes: Uint8Array): Promise<PolicyInForce> {
  const { parsePolicy } = await import("./schema.ts");
  return { policy: parsePolicy(name, bytes), name };
}
