// `--review-on-push` is a setting in the personal config, which the pre-push hook reads each time.
import path from "node:path";
import { editedConfig } from "../config/edit.ts";
import { keyOf } from "../config/entries.ts";
import {
  BASELINE,
  completedIgnoreText,
  PERSONAL_CONFIG,
  personalConfigFile,
  personalIgnoreFile,
  personalRoot,
} from "../config/locations.ts";
import { resolveConfig } from "../config/resolve.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { entryAt, scriptText } from "./disk.ts";
import { checkProvider } from "./doctor/settings.ts";
import type { GatedHook } from "./layout.ts";
import type { InstallRecord } from "./record.ts";
import { grouped, type Plan, type Step } from "./steps.ts";

const KEY = "hooks.pre_push.review";
/** Models seldom rate a real bug `critical`, so at the default threshold a reviewed push would hardly ever stop. */
const FAIL_ON = "hooks.fail_on";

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
  const root = personalRoot(repository);
  const [config, ignore] = [personalConfigFile(root), personalIgnoreFile(root)];
  const resolved = await resolveConfig(repository);
  const hasThreshold = resolved.entries.some((entry) => keyOf(entry) === FAIL_ON && entry.source !== "default");
  const ignoreText = completedIgnoreText(ignore);
  const steps = grouped(`set ${KEY}${hasThreshold ? "" : `, and ${FAIL_ON} to high,`} in ${PERSONAL_CONFIG}`, [
    ...(ignoreText === undefined ? [] : record.edit(ignore, ignoreText)),
    ...record.edit(config, editedConfig(config, { [KEY]: true, ...(!hasThreshold && { [FAIL_ON]: "high" }) }).text),
  ]);
  const checks = await checkProvider(resolved, repository.env, true);
  return {
    steps,
    notes: checks.flatMap((check) =>
      "fix" in check ? `Pushes cannot be reviewed yet. ${check.text}\n${check.fix}` : [],
    ),
  };
}

/** `.commitbrief/.gitignore` stays while a personal file that may hold a key does. */
export function switchOffReview(repository: Repository, record: InstallRecord): Step[] {
  const root = personalRoot(repository);
  const config = personalConfigFile(root);
  const leavesPersonalFiles = [config, path.join(root, BASELINE)].some(
    (file) => entryAt(file) && (!record.isUnchangedSinceEdit(file) || scriptText(file).includes("api_key")),
  );
  return grouped(`take ${KEY} out of ${PERSONAL_CONFIG}`, [
    ...record.undoEdit(config),
    ...(leavesPersonalFiles ? [] : record.undoEdit(personalIgnoreFile(root))),
  ]);
}
