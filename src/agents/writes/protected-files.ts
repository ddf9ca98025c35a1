// The files through which an agent could switch the hooks off or excuse a finding.
import { AGENT_SETTINGS, OUR_AGENT_COMMAND } from "../../install/agents/entries.ts";
import type { Concern } from "../decide.ts";
import { notAmong, type Versions, type Write } from "./write.ts";

export interface Protection {
  /** The ends of paths. A last `*` stands for one word. What lies under a path is protected too. */
  readonly paths: readonly string[];
  readonly concern: Concern["kind"];
  /** For a file with other uses: the edits that count. Without it, every edit does. */
  readonly watched?: WatchedText | "settings";
  /** Set where the file often has nothing of ours, so that replacing or removing it is judged by its content too. */
  readonly isOftenUnrelated?: boolean;
}

interface WatchedText {
  readonly mustStay?: RegExp;
  readonly mustNotAppear?: RegExp;
}

const SWITCH = /\b(HUSKY|LEFTHOOK)\W{1,4}(0|false)\b|COMMITBRIEF_(SKIP|NESTED)/g;

const PROTECTIONS: readonly Protection[] = [
  {
    paths: [
      ...["pre-commit", "pre-push", "pre-receive"].map((hook) => `.git/hooks/${hook}`),
      ...["bin", "program", "hooks", "redirect", "snapshots"].map((name) => `.git/commitbrief/${name}`),
      ".husky/_",
    ],
    concern: "skips-hooks",
  },
  {
    paths: [".husky/pre-commit", ".husky/pre-push"],
    concern: "skips-hooks",
    // The match begins at the top, since a line above our block could end the script before it.
    watched: { mustStay: /^[\s\S]*\n# <<< commitbrief/g },
  },
  {
    paths: Object.values(AGENT_SETTINGS).map(({ file }) => file),
    concern: "skips-hooks",
    watched: { mustStay: new RegExp(OUR_AGENT_COMMAND, "g") },
  },
  {
    paths: [".claude/settings.json", ".claude/settings.local.json", ".gemini/settings.json"],
    concern: "skips-hooks",
    watched: { mustNotAppear: new RegExp(`disableAllHooks\\W+true|hooksConfig[^}]*false|${SWITCH.source}`, "g") },
    isOftenUnrelated: true,
  },
  {
    paths: [".git/config", ".gitconfig", ".config/git/config"],
    concern: "skips-hooks",
    watched: { mustStay: /hookspath.*|commitbrief\/redirect.*/gi, mustNotAppear: /hookspath.*|--no-verify/gi },
    isOftenUnrelated: true,
  },
  {
    paths: ["husky/init.sh", ".huskyrc", ".envrc", ".profile", ".bashrc", ".bash_profile", ".zshrc", ".zshenv"],
    concern: "skips-hooks",
    watched: { mustNotAppear: SWITCH },
    isOftenUnrelated: true,
  },
  {
    paths: ["lefthook.*", ".lefthook.*", "lefthook-local.*", ".pre-commit-config.yaml", "package.json"],
    concern: "skips-hooks",
    watched: { mustStay: /commitbrief(?: hook |-)pre-\w+/g, mustNotAppear: /commitbrief:\s+skip: true/g },
    isOftenUnrelated: true,
  },
  {
    paths: [
      ...["allowed.yml", "baseline.json", "policy.yml"].map((name) => `.commitbrief/${name}`),
      ...[".commitbriefignore", ".gitleaks.toml", ".gitleaksignore"],
      ...[".git/commitbrief/reviews-v*", ".git/commitbrief/trust.json"],
    ],
    concern: "excuses-finding",
  },
  {
    paths: [
      ".commitbrief/config.yml",
      ".commitbriefrc",
      ".commitbriefrc.*",
      ".config/commitbriefrc",
      ".config/commitbriefrc.*",
    ],
    concern: "excuses-finding",
    watched: "settings",
  },
  { paths: ["package.json"], concern: "excuses-finding", watched: "settings", isOftenUnrelated: true },
];

/** Folders that hold far more than our files, so that removing one is not about the hooks. */
const GENERAL_FOLDERS = [".git", ".config", "husky"];

export interface ProtectedFile extends Protection {
  /** The entry of `paths` that the write reaches. */
  readonly name: string;
}

export function protectionsOf({ file, kind }: Write): ProtectedFile[] {
  // File systems may ignore letter case.
  const segments = file.toLowerCase().split(/[/\\]/);
  return PROTECTIONS.flatMap((protection) => {
    const name = protection.paths.find((path) => reaches(segments, path.split("/"), kind === "remove"));
    return name === undefined ? [] : { ...protection, name };
  });
}

/** Whether `target` is the protected path or lies under it; with `orAbove`, also whether it is a folder that holds it. */
function reaches(target: readonly string[], [first = "", ...rest]: readonly string[], orAbove: boolean): boolean {
  return target.some((segment, at) => {
    // `rm *` is not about our files, and `rm .hus*` is.
    if (!overlap(segment.startsWith(".") ? segment : segment.replace(/[*?[]/g, "/"), first)) return false;
    const below = target.slice(at + 1, at + 1 + rest.length);
    const isAbove = orAbove && (below.length > 0 || !GENERAL_FOLDERS.includes(first));
    return (below.length === rest.length || isAbove) && below.every((glob, depth) => overlap(glob, rest[depth] ?? ""));
  });
}

/** `glob` is a part of a path as a shell command spells it. `name` is ours, and may end in `*`. */
function overlap(glob: string, name: string): boolean {
  if (name.endsWith("*")) return glob.replace(/(?<=\.|-v)[\w*]+$/, "*") === name;
  if (!/[*?[]/.test(glob)) return glob === name;
  const source = glob
    .replace(/\[[^\]]*\]/g, "?")
    .replace(/[^\w*?]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  return new RegExp(`^${source}$`).test(name);
}

export function changesWatchedText({ mustStay, mustNotAppear }: WatchedText, { before, after }: Versions): boolean {
  return hasMore(mustStay, before, after) || hasMore(mustNotAppear, after, before);
}

/** Whether `text` has a match that `other` lacks, counting copies. */
function hasMore(pattern: RegExp | undefined, text: string, other: string): boolean {
  return pattern !== undefined && notAmong(text.match(pattern) ?? [], other.match(pattern) ?? []).length > 0;
}
