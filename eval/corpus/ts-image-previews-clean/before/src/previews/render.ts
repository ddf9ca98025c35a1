import { execFile } from "node:child_process";
import { promisify } from "node:util";

const run = promisify(execFile);

export interface PreviewJob {
  /** Both paths are made by the upload store. */
  source: string;
  target: string;
}

export async function renderPreview({ source, target }: PreviewJob): Promise<void> {
  await run("mkpreview", ["--width=640", source, target], { timeout: 30_000 });
}
