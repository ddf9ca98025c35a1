// What a diff of 10,000 changed lines adds to a review of one line, with a model that answers at once.
// Related code has a case of its own.
import type { Bench } from "../harness/bench.ts";
import { COMMITBRIEF } from "../harness/folder.ts";
import { withInstantModel } from "../harness/instant-model.ts";
import type { Contender } from "../harness/measure.ts";
import { pick, seededRandom, sourceFiles } from "../harness/real-code.ts";

const FILES = 50;

export default async function largeReviewCase(bench: Bench): Promise<void> {
  const random = seededRandom(4);
  const sources = sourceFiles().filter(({ extension, lines }) => extension !== ".md" && lines.length > 250);
  const code = (count?: number): string[] => pick(sources, random).lines.slice(0, count);
  const project = Array.from({ length: FILES }, () => code());
  const named = (folder: string, files: readonly string[][]): Record<string, string> =>
    Object.fromEntries(files.map((lines, index) => [`${folder}/file${index}.js`, lines.join("")]));

  const staged = (name: string, files: Record<string, string>): Contender => {
    const folder = bench.repository(name.replace(/\W/g, "-"));
    folder.commit(named("src", project));
    folder.write(files);
    folder.git("add", "--all");
    console.log(`- ${name}: ${folder.git("diff", "--cached", "--shortstat")}`);
    return { name, folder, command: [...COMMITBRIEF, "review", "--context=diff", "--no-cache", "--allow-secrets"] };
  };
  // Each block is a little longer than 50 lines, since some of its lines happen to equal those that they replace.
  const edited = project.map((lines) => lines.toSpliced(20, 52, ...code(52)).toSpliced(150, 52, ...code(52)));
  const added = project.map(() => code(200));
  const contenders = [
    staged("one line", named("new", [["export const one = 1;\n"]])),
    staged("new files", named("new", added)),
    staged("edits to long files", named("src", edited)),
  ];

  await withInstantModel(bench, () => {
    const [one, ...large] = bench.compare(contenders, { rounds: 21, resources: true });
    for (const { name, wallMs } of large) {
      bench.target(`what 10,000 lines of ${name} add, in ms`, wallMs - (one?.wallMs ?? Number.NaN), { atMost: 150 });
    }
  });
}
