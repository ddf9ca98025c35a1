// `--review-on-push` is one setting in the personal config, which the pre-push hook reads each time.
import path from "node:path";
import { editedConfig } from "../config/edit.ts";
import {
  BASELINE,
  completedIgnoreText,
  PERSONAL_CONFIG,
  personalConfigFile,
  personalIgnoreFile,
} from "../config/locations.ts";
import { resolveConfig } from "../config/resolve.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { entryAt } from "./disk.ts";
import { checkProvider } from "./doctor/settings.ts";
import type { GatedHook } from "./layout.ts";
import type { InstallRecord } from "./record.ts";
import { grouped, type Plan, type Step } from "./steps.ts";

const KEY = "hooks.pre_push.review";

export async function switchOnReview(
  repository: Repository,
  record: InstallRecord,
  hooks: readonly GatedHook[],
): Promise<Plan> {
  if (!hooks.includes("pre-push")) {
    throw new UserError("--review-on-push needs the pre-push hook.", {
      hint: "Add `--hook pre-push`, in a clone with a work tree.",
    });
  }
  const [config, ignore] = [personalConfigFile(repository.root), personalIgnoreFile(repository.root)];
  const ignoreText = completedIgnoreText(ignore);
  const steps = grouped(`set ${KEY} in ${PERSONAL_CONFIG}`, [
    ...(ignoreText === undefined ? [] : record.edit(ignore, ignoreText)),
    ...record.edit(config, editedConfig(config, { [KEY]: true }).text),
  ]);
  const checks = await checkProvider(await resolveConfig(repository), repository.env, true);
  return {
    steps,
    notes: checks.flatMap((check) =>
      "fix" in check ? `Pushes cannot be reviewed yet. ${check.text}\n${check.fix}` : [],
    ),
  };
}

/** The ignore file goes only with the last personal file: one that stays may hold a key. */
export function switchOffReview(repository: Repository, record: InstallRecord): Step[] {
  const { root } = repository;
  const config = personalConfigFile(root);
  const leavesPersonalFiles = [config, path.join(root, BASELINE)].some(
    (file) => entryAt(file) && !record.isUnchangedSinceEdit(file),
  );
  return grouped(`take ${KEY} out of ${PERSONAL_CONFIG}`, [
    ...record.undoEdit(config),
    ...(leavesPersonalFiles ? [] : record.undoEdit(personalIgnoreFile(root))),
  ]);
}
