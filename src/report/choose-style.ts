import type { Environment } from "../git/run.ts";
import { plainStyle, type Style } from "./style.ts";

export interface Screen {
  readonly isTTY?: boolean;
  readonly columns?: number;
}

/** `always` and `never` come from the user; `auto` leaves it to NO_COLOR and the screen. */
export function usesColor(choice: "auto" | "always" | "never", screen: Screen, env: Environment): boolean {
  if (choice !== "auto") return choice === "always";
  return screen.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}

/** Links open files under `root`. */
export async function styleFor(screen: Screen, color: boolean, root?: string): Promise<Style> {
  if (!screen.isTTY) return plainStyle(color);
  const { terminalStyle } = await import("./terminal-style.ts");
  return terminalStyle({ color, columns: screen.columns || 80, root });
}
