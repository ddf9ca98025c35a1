// Builds what `commitbrief upgrade` downloads: node scripts/release.mjs [FOLDER]
// The archive is npm's own tarball, which holds all that it needs and so also runs when unpacked by hand.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");
const folder = path.resolve(process.argv[2] ?? path.join(root, "release"));
const { name, version, releases } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
const archive = `${name}-${version}.tgz`;

mkdirSync(folder, { recursive: true });
const env = { ...process.env, npm_config_pack_destination: folder };
execSync("npm pack --loglevel=error", { cwd: root, env, stdio: ["ignore", "ignore", "inherit"] });
const sha256 = createHash("sha256")
  .update(readFileSync(path.join(folder, archive)))
  .digest("hex");
writeFileSync(path.join(folder, "checksums.txt"), `${sha256}  ${archive}\n`);

console.log(`Wrote ${archive} and checksums.txt in ${folder}`);
console.log(
  releases
    ? `Upload both to ${releases}`
    : "package.json sets no `releases` URL, so this release cannot upgrade itself.",
);
