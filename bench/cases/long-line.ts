// The pre-commit hook at its hardest: a file of one line that has changed and holds a secret, so both versions are read.
import { generateKeyPairSync } from "node:crypto";
import type { Bench } from "../harness/bench.ts";
import { checkGrowth } from "../harness/growth.ts";
import type { Contender } from "../harness/measure.ts";
import { seededRandom, sourceFiles, sourceText } from "../harness/real-code.ts";

export default function longLineCase(bench: Bench): void {
  const sources = sourceFiles();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const secret = JSON.stringify(privateKey.export({ type: "pkcs8", format: "pem" }));
  const commit = (megabytes: number): Contender => {
    const line = sourceText(sources, seededRandom(4), megabytes * 1e6).replaceAll("\n", " ");
    const folder = bench.repository(`${megabytes}`);
    folder.commit({ "bundle.js": line });
    folder.commitbrief("install-hooks");
    folder.write({ "bundle.js": `${line} const key = ${secret};` });
    folder.git("add", "bundle.js");
    return { name: `one line of ${megabytes} MB`, folder, command: [".git/hooks/pre-commit"], exits: [1] };
  };
  checkGrowth(bench, commit(25), commit(100), 4);
}
