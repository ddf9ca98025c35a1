import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { Folder } from "./folder.ts";
import { type Contender, measure, type Rounds, type Timing, table } from "./measure.ts";

export type BenchCase = (bench: Bench) => void | Promise<void>;

const KEPT = path.resolve(".cache/bench");
const GIT_CONFIG = "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n";

/** What a case works with: a home and folders of its own, paired timing, and targets. */
export class Bench {
  readonly #root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "commitbrief-bench-")));
  /** Built from nothing, so that NODE_EXTRA_CA_CERTS and the like slow neither side. */
  readonly env = {
    PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: path.join(this.#root, "home"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: [this.#root, KEPT].join(path.delimiter),
  };
  hasMissed = false;

  constructor() {
    this.folder("home").write({ ".gitconfig": GIT_CONFIG });
  }

  folder(name: string): Folder {
    return new Folder(path.join(this.#root, name), this.env);
  }

  repository(name: string): Folder {
    const folder = this.folder(name);
    folder.git("init", "--quiet");
    return folder;
  }

  /** A repository that is slow to build, and is kept in .cache/bench for the next run. */
  async keptRepository(name: string, build: (repository: Folder) => Promise<void>): Promise<Folder> {
    const kept = path.join(KEPT, name);
    if (!existsSync(kept)) {
      console.error(`Building ${path.relative(".", kept)}, once.`);
      mkdirSync(KEPT, { recursive: true });
      const draft = new Folder(mkdtempSync(`${kept}-`), this.env);
      draft.git("init", "--quiet");
      await build(draft);
      renameSync(draft.dir, kept);
    }
    return new Folder(kept, this.env);
  }

  /** Times the contenders in turn and prints a table, with each as a multiple of the first. */
  compare(contenders: readonly Contender[], rounds: Rounds): Timing[] {
    const timings = measure(contenders, rounds);
    console.log(`\n${table(timings)}\n`);
    return timings;
  }

  /** Prints whether a figure is within its bounds. A miss makes the run exit 1. */
  target(what: string, figure: number, { atMost = Infinity, atLeast = -Infinity }): void {
    const isMet = figure <= atMost && figure >= atLeast;
    const bound = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
    console.log(`- ${isMet ? "met" : "MISSED"}: ${what} is ${Number(figure.toPrecision(3))} (${bound})`);
    this.hasMissed ||= !isMet;
  }

  cleanUp(): void {
    rmSync(this.#root, { recursive: true, force: true });
  }
}
