import type { Ora } from "ora";
import { printableLine } from "../support/text.ts";
import { notice } from "./invocation.ts";

/** Quick work shows no spinner, and does not pay for loading one. */
const PATIENCE_MS = 250;
const LOG_EVERY_MS = 5000;
const SILENT: Progress = { update() {}, stop() {} };

export interface Progress {
  update(text: string): void;
  /** Takes the spinner away, before a question or a notice. The next `update` brings it back. */
  stop(): void;
}

/** Runs `work` with a spinner on stderr, if that is a terminal. With `inLogs`, it prints a line now and then if not. */
export async function withProgress<Result>(
  flags: { quiet?: boolean; inLogs?: boolean },
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const withoutTerminal = flags.inLogs ? loggedProgress() : SILENT;
  const progress = flags.quiet ? SILENT : process.stderr.isTTY ? spinnerProgress() : withoutTerminal;
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}

function loggedProgress(): Progress {
  let due = Date.now() + LOG_EVERY_MS;
  return {
    update(text) {
      if (Date.now() < due) return;
      notice(text);
      due = Date.now() + LOG_EVERY_MS;
    },
    stop() {},
  };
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
