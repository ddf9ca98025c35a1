import type { DefineCommand } from "./invocation.ts";

/** Every command, in the order of the help. A run loads only the one that it needs. */
export const COMMANDS: Readonly<Record<string, () => Promise<{ define: DefineCommand }>>> = {
  // Guard a repository
  "install-hooks": () => import("./commands/install-hooks.ts"),
  "uninstall-hooks": () => import("./commands/uninstall-hooks.ts"),
  "install-hook": () => import("./commands/install-hook.ts"),
  hook: () => import("./commands/hook.ts"),

  // Scan and review
  leaks: () => import("./commands/leaks.ts"),
  review: () => import("./commands/review.ts"),
  diff: () => import("./commands/diff.ts"),
  "dry-run": () => import("./commands/dry-run.ts"),
  guard: () => import("./commands/guard.ts"),
  allow: () => import("./commands/allow.ts"),
  map: () => import("./commands/map.ts"),

  // Work with other tools
  mcp: () => import("./commands/mcp.ts"),
  remote: () => import("./commands/remote.ts"),

  // Set up and look after
  doctor: () => import("./commands/doctor.ts"),
  init: () => import("./commands/init.ts"),
  setup: () => import("./commands/setup.ts"),
  providers: () => import("./commands/providers.ts"),
  config: () => import("./commands/config.ts"),
  trust: () => import("./commands/trust.ts"),
  cache: () => import("./commands/cache.ts"),
  upgrade: () => import("./commands/upgrade.ts"),
  completion: () => import("./commands/completion.ts"),
};
