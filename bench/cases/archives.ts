// The pre-commit hook on an archive of real code, and on archives that expand far past the limits.
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import type { Bench } from "../harness/bench.ts";
import type { Contender } from "../harness/measure.ts";
import { sourceFiles } from "../harness/real-code.ts";

const MEMBERS = 2000;
const MIB = 1024 * 1024;

export default function archivesCase(bench: Bench): void {
  const commit = (name: string, files: Record<string, Uint8Array>): Contender => {
    const folder = bench.repository(name.replace(/\W+/g, "-"));
    folder.commitbrief("install-hooks");
    folder.write(files);
    folder.git("add", ".");
    // Other people's code may hold something that blocks, which is known only after all has been scanned.
    return { name, folder, command: [".git/hooks/pre-commit"], exits: [0, 1] };
  };
  const sources = sourceFiles().slice(0, MEMBERS);
  const files = Object.fromEntries(
    sources.map(({ extension, lines }, index) => [`src/file${index}${extension}`, Buffer.from(lines.join(""))]),
  );
  const zeros = Buffer.alloc(100 * MIB);
  const sixTimes = Object.fromEntries([..."abcdef"].map((name) => [name, zeros]));

  const [, , ...bombs] = bench.compare(
    [
      commit(`${sources.length} files`, files),
      commit("the same in a zip", { "app.zip": zipSync(files) }),
      commit("a zip of 600 MiB of zeros", { "bomb.zip": zipSync(sixTimes, { level: 1 }) }),
      commit("a gzip of 10 GiB of zeros", { "bomb.gz": Buffer.concat(Array(103).fill(gzipSync(zeros))) }),
    ],
    { rounds: 3, resources: true },
  );
  for (const { name, wallMs, peakMb = Number.NaN } of bombs) {
    bench.target(`the seconds to refuse ${name}`, wallMs / 1000, { atMost: 2 });
    bench.target(`peak memory in MB (${name})`, peakMb, { atMost: 300 });
  }
}
