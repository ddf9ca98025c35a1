import { type DefineCommand, examples } from "../invocation.ts";
import { reviewCommand } from "./review.ts";

export const define: DefineCommand = (invocation) =>
  reviewCommand("diff", invocation)
    .description("the same as review, for the habit of typing git diff")
    .addHelpText(
      "after",
      examples({
        "diff HEAD~3": "Review all that changed since",
        "diff main...HEAD -- src": "Review part of a branch",
      }),
    );
