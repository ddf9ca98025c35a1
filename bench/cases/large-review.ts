// What a diff of 10,000 changed lines adds to a review of one line, with a model that answers at once.
import type { Bench } from "../harness/bench.ts";
import { COMMITBRIEF, type Folder } from "../harness/folder.ts";
import { withInstantModel } from "../harness/instant-model.ts";
import { pick, seededRandom, sourceFiles } from "../harness/real-code.ts";

const FILES = 50;
const BLOCK_LINES = 50;

export default async function largeReviewCase(bench: Bench): Promise<void> {
  const random = seededRandom(4);
  const sources = sourceFiles().filter(({ extension, lines }) => extension !== ".md" && lines.length > 5 * BLOCK_LINES);
  const code = (): readonly string[] => pick(sources, random).lines;
  const block = (): string[] => code().slice(BLOCK_LINES, 2 * BLOCK_LINES);
  const project = Array.from({ length: FILES }, (_, index) => ({ path: `src/file${index}.js`, lines: code() }));

  const staged = (name: string, files: Record<string, string>): Folder => {
    const repository = bench.repository(name);
    repository.commit(Object.fromEntries(project.map(({ path, lines }) => [path, lines.join("")])));
    repository.write(files);
    repository.git("add", "--all");
    return repository;
  };
  // Two blocks of each file are replaced. Some lines happen to be equal, which the longer second block makes up for.
  const rewritten = project.map(({ path, lines }) => [
    path,
    lines
      .toSpliced(20, BLOCK_LINES, ...block())
      .toSpliced(150, BLOCK_LINES + 15, ...block(), ...block().slice(0, 15))
      .join(""),
  ]);
  const small = staged("small", { "src/added.js": "export const one = 1;\n" });
  const large = staged("large", Object.fromEntries(rewritten));
  console.log(`\n${large.git("diff", "--cached", "--shortstat")}`);

  await withInstantModel(bench, () => {
    const command = [...COMMITBRIEF, "review", "--no-cache", "--allow-secrets"];
    const [one, many] = bench.compare(
      [
        { name: "one line", folder: small, command },
        { name: "10,000 lines", folder: large, command },
      ],
      { rounds: 21, resources: true },
    );
    bench.target("what 10,000 lines add, in ms", (many?.wallMs ?? Number.NaN) - (one?.wallMs ?? 0), { atMost: 150 });
  });
}
