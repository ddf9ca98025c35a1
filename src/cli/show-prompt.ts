import { renderJson } from "../report/json.ts";
import { showPrompts } from "../review/preview.ts";
import type { ReviewRequest } from "../review/request.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import { emit, type Output } from "./emit.ts";
import { notice } from "./invocation.ts";
import { type Progress, withProgress } from "./progress.ts";

/** The prompt is printed as it is: the text from the repository in it has been made printable already. */
export async function printPrompts(request: (progress: Progress) => ReviewRequest, output: Output): Promise<ExitCode> {
  const { id, prompts, stopsAtSecret } = await withProgress(output.flags, (progress) => showPrompts(request(progress)));
  if (stopsAtSecret && !output.flags.quiet)
    notice("The added lines hold a secret, so this is sent only with --allow-secrets.");
  const sections = prompts.map(({ system, user }, index) => {
    const part = prompts.length > 1 ? `, part ${index + 1} of ${prompts.length}` : "";
    return `----- system${part} -----\n${system}\n\n----- user${part} -----\n${user}`;
  });
  if (output.flags.json) emit(renderJson({ schema: 1, id, prompts }), output);
  else if (prompts.length > 0) emit(sections.join("\n\n"), output);
  else notice("Nothing would be sent.");
  return Exit.pass;
}
