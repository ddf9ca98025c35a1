import type { Config } from "../config/config.ts";
import { type Entry, keyOf } from "../config/entries.ts";
import { createScanner } from "../leaks/scanner.ts";

/** Hides the secrets in a setting's value before it is shown. */
export function valueMask({ guard }: Config): (entry: Entry) => unknown {
  const [builtIn, withTeams] = [createScanner(), createScanner({ patterns: guard.secret_patterns })];
  return (entry) => {
    // A pattern may match its own text, which is no secret.
    const scanner = keyOf(entry) === "guard.secret_patterns" ? builtIn : withTeams;
    return JSON.parse(JSON.stringify(entry.value), (_key, part) => {
      if (typeof part === "string") return scanner.mask(part, "");
      // Some arguments are secrets only by the one before, as in `--password VALUE`.
      const isCommand = Array.isArray(part) && keyOf(entry) === "review.sandbox_command";
      return isCommand ? part.map((each, index) => maskAfter(part[index - 1] ?? "", each, scanner.mask)) : part;
    });
  };
}

function maskAfter(flag: string, argument: string, mask: (text: string, path: string) => string): string {
  const lead = /^--[\w-]+$/.test(flag) ? `${flag}=` : "";
  return mask(lead + argument, "").slice(lead.length);
}
