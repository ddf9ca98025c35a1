import { showPrompts } from "../../src/review/preview.ts";
import type { ReviewRequest } from "../../src/review/request.ts";
import { requestIn } from "../review/support.ts";
import { type Files, newRepo, type Place } from "../support/sandbox.ts";

/** A repository with `committed` in its first commit, and `staged` on top. */
export function changed(committed: Files, staged: Files) {
  const repo = newRepo();
  repo.seed(committed, "Start");
  repo.stage(staged);
  return repo;
}

export async function promptsIn(place: Place, request: Partial<ReviewRequest> = {}) {
  return (await showPrompts(await requestIn(place, request))).prompts;
}

export function sectionOf(user: string, tag: string) {
  return new RegExp(`^<${tag}>\\n([^]*?)\\n</${tag}>$`, "m").exec(user)?.[1] ?? "";
}

export async function relatedIn(place: Place, request: Partial<ReviewRequest> = {}) {
  return sectionOf((await promptsIn(place, request))[0].user, "related_code");
}

export const PRICE = "export function netPrice(item) {\n  return item.cents;\n}\n";
export const NEW_PRICE = PRICE.replace("item.cents", "item.cents / 100");
export const caller = (name: string) =>
  `import { netPrice } from "./price.js";\n\nexport function ${name}(item) {\n  return netPrice(item) * 2;\n}\n`;

/** A staged change to a function that each of `files` may call. */
export function changedPrice(files: Files = { "cart.js": caller("cartTotal") }) {
  return changed({ "price.js": PRICE, ...files }, { "price.js": NEW_PRICE });
}
