// What an agent is about to do, in the same terms for every agent.
import type { Write } from "./writes/write.ts";

export type Call =
  | { readonly kind: "shell"; readonly script: string; readonly cwd: string }
  | { readonly kind: "write"; readonly writes: readonly Write[] }
  | { readonly kind: "stop"; readonly cwd: string; readonly session: string | undefined }
  | { readonly kind: "other" };

export const OTHER_CALL: Call = { kind: "other" };
