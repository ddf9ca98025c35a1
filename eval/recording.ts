// The raw replies of a measurement, as JSON Lines: first what was asked for, then a line for each review as it ends.
import { appendFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../src/support/errors.ts";
import { readOptionalText, writeFileAtomic } from "../src/support/files.ts";
import type { Selection } from "./selection.ts";
import type { Subject } from "./stage.ts";
import type { Exchange } from "./trial.ts";

const FORMAT = 1;
const LIMIT_MIB = 256;

export interface Plan extends Selection {
  subject: Subject;
  runs: number;
}

export interface Take {
  fixture: string;
  run: number;
  date: string;
  latency_ms: number;
  /** Null when the model's price is unknown. */
  cost_usd: number | null;
  exchanges: Exchange[];
}

export class Recording {
  readonly #takes = new Map<string, Take>();

  private constructor(
    readonly file: string,
    readonly plan: Plan,
    takes: readonly Take[],
  ) {
    for (const take of takes) this.#takes.set(keyOf(take), take);
  }

  static read(file: string): Recording {
    const [header, ...takes] = readLines(file);
    if (header?.version !== FORMAT) {
      throw new UserError(`${file} is missing, or is not a recording of this version.`, {
        hint: "Name a .jsonl file that `npm run eval` wrote.",
      });
    }
    return new Recording(file, header.plan, takes);
  }

  /** Keeps the replies of earlier attempts with this model, unless `fresh`. Writes nothing until `begin`. */
  static open(folder: string, plan: Plan, fresh: boolean): Recording {
    const { provider, model, context, verify } = plan.subject;
    const name = [provider, model, context, verify && "verify"]
      .filter(Boolean)
      .join("-")
      .replace(/[^\w.-]/g, "_");
    const file = path.join(folder, `${name}.jsonl`);
    const [header, ...takes] = fresh ? [] : readLines(file);
    return new Recording(file, plan, header?.version === FORMAT ? takes : []);
  }

  find(fixture: string, run: number): Take | undefined {
    return this.#takes.get(keyOf({ fixture, run }));
  }

  /** Rewrites the file, without replaced lines or one that a crash left unfinished. */
  begin(): void {
    writeFileAtomic(this.file, [{ version: FORMAT, plan: this.plan }, ...this.#takes.values()].map(toLine).join(""));
  }

  add(take: Take): void {
    this.#takes.set(keyOf(take), take);
    appendFileSync(this.file, toLine(take));
  }
}

function keyOf({ fixture, run }: Pick<Take, "fixture" | "run">): string {
  return `${run} ${fixture}`;
}

function toLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

function readLines(file: string) {
  return (readOptionalText(file, LIMIT_MIB) ?? "").split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return []; // That review is missing, and is asked again.
    }
  });
}
