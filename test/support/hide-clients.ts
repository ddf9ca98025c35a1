// Sets the PATH of every test: this Node first, and no coding client, since a real one would use its owner's account.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const CLIENTS = ["claude", "codex", "gemini"];

export default function hideClients() {
  const mirrors = fs.mkdtempSync(path.join(os.tmpdir(), "commitbrief-path-"));
  const folders = [path.dirname(process.execPath), ...(process.env.PATH ?? "").split(path.delimiter)];
  process.env.PATH = folders.map((folder) => withoutClients(folder, mirrors)).join(path.delimiter);
  return () => fs.rmSync(mirrors, { recursive: true });
}

/** The folder itself, or one with links to all its other programs. */
function withoutClients(folder: string, mirrors: string) {
  if (!CLIENTS.some((name) => fs.existsSync(path.join(folder, name)))) return folder;
  const mirror = fs.mkdtempSync(path.join(mirrors, "bin-"));
  for (const name of fs.readdirSync(folder).filter((each) => !CLIENTS.includes(each))) {
    fs.symlinkSync(path.resolve(folder, name), path.join(mirror, name));
  }
  return mirror;
}
