// What gathering related code adds to a change of 200 lines, in repositories of 5,000 and 50,000 files.
import type { Bench } from "../harness/bench.ts";
import { importCommits } from "../harness/fast-import.ts";
import { COMMITBRIEF } from "../harness/folder.ts";
import { pick, type SourceFile, seededRandom, sourceFiles } from "../harness/real-code.ts";

const CHANGED_FILES = 10;
const CHANGED_LINES = 20;

export default async function relatedCodeCase(bench: Bench): Promise<void> {
  const sources = sourceFiles();
  for (const scale of [1, 10]) {
    const files = 5000 * scale;
    const folder = await bench.keptRepository(`related-code-${files}`, (repository) =>
      importCommits(repository, commits(sources, files)),
    );
    const prompt = (context: string) => ({
      name: `${files} files, --context ${context}`,
      folder,
      command: [...COMMITBRIEF, "review", "--show-prompt", "--no-cache", "--context", context, "main^!"],
    });
    const [diff, related] = bench.compare([prompt("diff"), prompt("related")], { rounds: 5, resources: true });
    const added = (related?.wallMs ?? Number.NaN) - (diff?.wallMs ?? Number.NaN);
    bench.target(`what related code adds among ${files} files, in ms`, added, { atMost: 1500 * scale });
    bench.target("its peak memory, in MB", related?.peakMb ?? Number.NaN, { atMost: 300 * scale });
  }
}

/** The tree, then a change to the middle of some of its source files. */
function* commits(sources: readonly SourceFile[], count: number): Generator<Map<string, string>> {
  const random = seededRandom(13);
  const tree = Array.from({ length: count }, (_, index) => {
    const { extension, lines } = pick(sources, random);
    // The last line makes each file a blob of its own.
    return { path: `src/part${index % 250}/file${index}${extension}`, lines: [...lines, `\n// ${index}\n`] };
  });
  yield new Map(tree.map(({ path, lines }) => [path, lines.join("")]));
  const edited = tree.filter(({ path, lines }) => !path.endsWith(".md") && lines.length > 200).slice(0, CHANGED_FILES);
  // Half of the lines are removed and half added: a block moves down by a hundred lines.
  yield new Map(
    edited.map(({ path, lines }) => {
      const block = lines.slice(60, 60 + CHANGED_LINES / 2);
      return [
        path,
        lines
          .toSpliced(160, 0, ...block)
          .toSpliced(60, block.length)
          .join(""),
      ];
    }),
  );
}
