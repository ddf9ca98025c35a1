import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import type { Config } from "../config/config.ts";
import { POLICY } from "../config/locations.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import { viaSnapshot } from "../config/snapshot.ts";
import { isAtLeast, SEVERITIES, type Severity } from "../findings/severity.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";
import { DEFAULT_POLICY, failingOn, type Policy } from "./policy.ts";

export interface PolicyInForce {
  readonly policy: Policy;
  /** What a verdict calls it. */
  readonly name: string;
}

export const NO_POLICY_FILE: PolicyInForce = { policy: DEFAULT_POLICY, name: "the default policy" };

/** The repository's policy, or the default where it has none. */
export async function loadPolicy(repository: Repository, project?: ProjectFiles): Promise<PolicyInForce> {
  if (project) return findPolicy((name) => project.read(name));
  const found = await viaSnapshot(repository, "policy", [], (read) =>
    findPolicy((name) => read(path.join(repository.root, name))),
  );
  if (found.name === NO_POLICY_FILE.name) refuseBrokenLink(path.join(repository.root, POLICY));
  return found;
}

/** The policy for stored findings. With no file, `hooks.fail_on` stands in for one. */
export async function loadHookPolicy(repository: Repository, config: Config): Promise<PolicyInForce> {
  return orFailOn(await loadPolicy(repository), config);
}

export function orFailOn(loaded: PolicyInForce, { hooks }: Config): PolicyInForce {
  if (loaded.name !== NO_POLICY_FILE.name || hooks.fail_on === "critical") return loaded;
  return { policy: failingOn(hooks.fail_on), name: `hooks.fail_on (${hooks.fail_on})` };
}

/** Each limit counts one severity alone, which is easy to miss: `high: 0` by itself lets a critical finding through. */
export function policyNotices({ policy: { thresholds }, name }: PolicyInForce): string[] {
  const isLimited = (severity: Severity): boolean => typeof thresholds?.[severity] === "number";
  const mildest = SEVERITIES.findLast(isLimited);
  const unlimited = SEVERITIES.filter((severity) => mildest && isAtLeast(severity, mildest) && !isLimited(severity));
  if (unlimited.length === 0) return [];
  const limits = unlimited.map((severity) => `${severity}: 0`).join(", ");
  return [
    `${name} limits ${mildest} findings but not ${unlimited.join(" or ")} ones. Add \`${limits}\` to its thresholds.`,
  ];
}

/** A link to a shared policy, in a submodule that is not checked out, must not pass for having none. */
function refuseBrokenLink(file: string): void {
  if (!existsSync(`${path.dirname(file)}/`) || !lstatSync(file, { throwIfNoEntry: false })) return;
  throw new UserError(`${POLICY} is not a file, nor a link that leads to one.`, {
    hint: "Restore what it points to, or delete it to use the default policy.",
  });
}

async function findPolicy(read: (name: string) => Buffer | undefined): Promise<PolicyInForce> {
  // A policy that went unread for its file's ending would let through what the team meant to block.
  for (const name of [POLICY, POLICY.replace(/yml$/, "yaml")]) {
    const bytes = read(name);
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
