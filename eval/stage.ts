// Puts each case in a real repository, as a developer would have it, for a review by the real pipeline.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ContextMode, ProviderConfig } from "../src/config/config.ts";
import { loadSettings } from "../src/config/resolve.ts";
import { openRepository, type Repository } from "../src/git/repository.ts";
import { type GitContext, git } from "../src/git/run.ts";
import type { Model } from "../src/providers/provider.ts";
import type { ReviewRequest } from "../src/review/request.ts";
import { type Fixture, readTree } from "./fixtures.ts";
import type { MinedCase } from "./mine.ts";

/** Everything besides the fixture that shapes a review. It holds no key and no address. */
export interface Subject extends Model, Pick<ProviderConfig, "context_window" | "pricing"> {
  verify: boolean;
  /** Absent for the default. */
  context?: ContextMode;
}

export type Case = Fixture | MinedCase;

/** A temporary folder of repositories. The user's own git and commitbrief settings do not reach into it. */
export class Stage {
  readonly #root = mkdtempSync(path.join(os.tmpdir(), "commitbrief-eval-"));
  readonly #repositories = new Map<Fixture | string, Promise<Repository>>();
  readonly #context: GitContext;

  constructor(
    readonly subject: Subject,
    { env, signal }: GitContext,
  ) {
    const { provider, verify: _, context, ...settings } = subject;
    const configFile = path.join(this.#root, "config.json");
    writeFileSync(configFile, JSON.stringify({ provider, review: { context }, providers: { [provider]: settings } }));
    const isolated = { PATH: env.PATH, HOME: this.#root, GIT_CONFIG_NOSYSTEM: "1", COMMITBRIEF_CONFIG: configFile };
    this.#context = { cwd: this.#root, env: isolated, signal };
  }

  /** The flaky-test check is off, since it is not the model's work. The cost was approved for the run as a whole. */
  async requestFor(change: Case): Promise<ReviewRequest> {
    const source = "commit" in change ? change.origin : change;
    const opening =
      this.#repositories.get(source) ?? (typeof source === "string" ? this.#clone(source) : this.#build(source));
    this.#repositories.set(source, opening);
    const repository = await opening;
    const range = "commit" in change ? [`${change.commit.id}^..${change.commit.id}`] : undefined;
    return {
      repository,
      settings: await loadSettings(repository),
      scope: range && { kind: "diff", args: range },
      // What was committed long ago cannot be taken out, and is masked all the same.
      allowSecrets: range !== undefined,
      verify: this.subject.verify,
      cache: "off",
      flaky: false,
      approveCost: async () => true,
    };
  }

  remove(): void {
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }

  /** With nothing checked out, so that no file written after a commit shapes the review of it. */
  async #clone(origin: string): Promise<Repository> {
    const context = { ...this.#context, cwd: mkdtempSync(path.join(this.#root, "history-")) };
    await git(context, ["clone", "--quiet", "--shared", "--no-checkout", "--template=", "--", origin, "."]);
    return openRepository(context);
  }

  async #build(fixture: Fixture): Promise<Repository> {
    const context = { ...this.#context, cwd: mkdtempSync(path.join(this.#root, "project-")) };
    const before = readTree(fixture, "before");
    await git(context, ["init", "--quiet", "--template="]);
    await stageFiles(context, before);
    const author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"];
    await git(context, [...author, "commit", "--quiet", "--allow-empty", "--message", "Before"]);
    for (const file of before.keys()) rmSync(path.join(context.cwd, file));
    await stageFiles(context, readTree(fixture, "after"));
    return openRepository(context);
  }
}

async function stageFiles(context: GitContext, files: ReadonlyMap<string, string>): Promise<void> {
  for (const [name, text] of files) {
    const file = path.join(context.cwd, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  await git(context, ["add", "--all", "--force"]);
}

export async function withStage<Result>(
  subject: Subject,
  context: GitContext,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const stage = new Stage(subject, context);
  try {
    return await work(stage);
  } finally {
    stage.remove();
  }
}
