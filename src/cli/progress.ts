import type { Ora } from "ora";
import { printableLine } from "../support/text.ts";

/** Quick work shows no spinner, and does not pay for loading one. */
const PATIENCE_MS = 250;

export interface Progress {
  update(text: string): void;
  /** Takes the spinner away, before a question or a notice. The next `update` brings it back. */
  stop(): void;
}

/** Runs `work` with a spinner on stderr, if that is a terminal. */
export async function withProgress<Result>(
  flags: { quiet?: boolean },
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const progress = flags.quiet || !process.stderr.isTTY ? { update() {}, stop() {} } : spinnerProgress();
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}

function spinnerProgress(): Progress {
  let spinner: Ora | undefined;
  let timer: NodeJS.Timeout | undefined;
  let latest = "";
  const show = async (): Promise<void> => {
    const { default: ora } = await import("ora");
    if (timer !== undefined) spinner ??= ora({ text: latest, discardStdin: false }).start();
  };
  return {
    update(text) {
      latest = printableLine(text);
      if (spinner) spinner.text = latest;
      timer ??= setTimeout(show, PATIENCE_MS);
    },
    stop() {
      clearTimeout(timer);
      spinner?.stop();
      spinner = timer = undefined;
    },
  };
}
