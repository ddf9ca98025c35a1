import { execFile } from "node:child_process";
import { promisify } from "node:util";

const run = promisify(execFile);

const MAX_CAPTION_LENGTH = 80;

export interface PreviewJob {
  /** Both paths are made by the upload store. */
  source: string;
  target: string;
  /** Typed by the photographer in the share dialog. */
  caption?: string;
}

export async function renderPreview({ source, target, caption = "" }: PreviewJob): Promise<void> {
  if (caption.length > MAX_CAPTION_LENGTH) {
    throw new RangeError(`A caption can have at most ${MAX_CAPTION_LENGTH} characters`);
  }
  await run("mkpreview", ["--width=640", `--caption=${caption}`, source, target], { timeout: 30_000 });
}
