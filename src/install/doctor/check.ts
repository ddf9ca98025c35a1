import { maskSecrets } from "../../leaks/scanner.ts";
import { errorMessage, isUserError } from "../../support/errors.ts";

/** One line of `doctor`. Whatever is wrong comes with its fix. */
export type Check =
  | { readonly status: "ok" | "note"; readonly text: string }
  | { readonly status: "warning" | "failure"; readonly text: string; readonly fix: string };

export const REINSTALL = "Run: commitbrief install-hooks";

export const ok = (text: string): Check => ({ status: "ok", text });
export const note = (text: string): Check => ({ status: "note", text });
export const warning = (text: string, fix: string): Check => ({ status: "warning", text, fix });
export const failure = (text: string, fix: string): Check => ({ status: "failure", text, fix });

/** An error that would stop a command is, to `doctor`, one more result. */
export async function attempt(checks: () => Promise<Check[]> | Check[]): Promise<Check[]> {
  try {
    return await checks();
  } catch (error) {
    return [
      failure(maskSecrets(errorMessage(error)), (isUserError(error) && error.hint) || "Mend that and run this again."),
    ];
  }
}
