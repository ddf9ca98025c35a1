// Compares the names that we give tests with the runners' own lists: npm run bench:test-names [-- FOLDER...]
// Each folder's list.sh fetches its packages into .cache/test-names/ and prints the list, which is kept there.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readTests, testId } from "../../src/flaky/read-tests.ts";

/** A file that the runner loaded. Names are unique within a scope, such as a Go package. */
interface LoadedFile {
  file: string;
  scope: string;
}

interface ListedTest {
  runner: string;
  scope: string;
  id: string;
  line?: number;
  /** It was skipped or failed, so it may not have started its subtests. */
  stoppedEarly?: boolean;
}

const FOLDERS = ["go", "javascript", "pytest", "junit", "phpunit"];

function listing(folder: string): (LoadedFile | ListedTest)[] {
  const cwd = path.resolve(".cache/test-names", folder);
  const kept = path.join(cwd, "listing.jsonl");
  if (!existsSync(kept)) {
    mkdirSync(cwd, { recursive: true });
    const script = path.resolve("bench/test-names", folder, "list.sh");
    writeFileSync(
      kept,
      execFileSync("sh", [script], { cwd, maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] }),
    );
  }
  const rows = new Set(readFileSync(kept, "utf8").split("\n"));
  return [...rows].filter((row) => row.startsWith('{"')).map((row) => JSON.parse(row));
}

const keyOf = (scope: string, id: string): string => `${scope}\n${id}`;

/** The key is undefined for a test whose name is in doubt. */
async function* testsIn(files: readonly LoadedFile[]) {
  for (const { file, scope } of files) {
    const tests = (await readTests({ path: file, content: readFileSync(file, "utf8") }))?.tests ?? [];
    yield* tests.map(({ name, node }) => ({ file, node, key: name && keyOf(scope, testId(name)) }));
  }
}

/** A name is wrong if the runner has no such test, or has it on lines that are not the test's. */
async function compare(folder: string) {
  const rows = listing(folder);
  const listed = new Map(rows.flatMap((row) => ("id" in row ? [[keyOf(row.scope, row.id), row] as const] : [])));
  const stoppedEarly = [...listed].filter(([, test]) => test.stoppedEarly).map(([key]) => `${key}/`);
  const right = new Set<ListedTest>();
  const wrong: string[] = [];
  const counts = { written: 0, doubted: 0, unchecked: 0 };
  for await (const { file, node, key } of testsIn(rows.filter((row) => "file" in row))) {
    const test = listed.get(key ?? "");
    const line = test?.line ?? node.line;
    counts.written += 1;
    if (key === undefined) counts.doubted += 1;
    else if (test && node.line <= line && line <= node.lastLine) right.add(test);
    else if (stoppedEarly.some((parent) => key.startsWith(parent))) counts.unchecked += 1;
    else wrong.push(`${file}:${node.line} ${key.split("\n")[1]}`);
  }
  return { listed: [...listed.values()], right, wrong, ...counts };
}

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : FOLDERS) {
  const { listed, right, wrong, written, doubted, unchecked } = await compare(folder);
  console.log(
    `${folder}: ${written} in the source, ${doubted} in doubt, ${unchecked} unchecked, ${wrong.length} wrong`,
  );
  for (const runner of new Set(listed.map((test) => test.runner))) {
    const tests = listed.filter((test) => test.runner === runner);
    const named = tests.filter((test) => right.has(test)).length;
    console.log(`  ${runner}: ${named} of ${tests.length} named (${((100 * named) / tests.length).toFixed(1)}%)`);
  }
  for (const name of wrong) console.log(`  wrong: ${name}`);
  if (wrong.length > 0 || right.size === 0) process.exitCode = 1;
}
