// Puts each fixture in a real repository, staged as a developer would have it, and reviews it with the real pipeline.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ProviderConfig } from "../src/config/config.ts";
import { openRepository, type Repository } from "../src/git/repository.ts";
import { type GitPlace, git } from "../src/git/run.ts";
import type { Model } from "../src/providers/provider.ts";
import type { ReviewRequest } from "../src/review/request.ts";
import { type Fixture, readTree } from "./fixtures.ts";

/** Everything besides the fixture that shapes a review. It holds no key and no address. */
export interface Subject extends Model, Pick<ProviderConfig, "context_window" | "pricing"> {
  verify: boolean;
}

/** A temporary folder of repositories. The user's own git and commitbrief settings do not reach into it. */
export class Stage {
  readonly #root = mkdtempSync(path.join(os.tmpdir(), "commitbrief-eval-"));
  readonly #repositories = new Map<Fixture, Promise<Repository>>();
  readonly #place: GitPlace;

  constructor(
    readonly subject: Subject,
    { env, signal }: GitPlace,
  ) {
    const { provider, verify: _, ...settings } = subject;
    const configFile = path.join(this.#root, "config.json");
    writeFileSync(configFile, JSON.stringify({ provider, providers: { [provider]: settings } }));
    const isolated = { PATH: env.PATH, HOME: this.#root, GIT_CONFIG_NOSYSTEM: "1", COMMITBRIEF_CONFIG: configFile };
    this.#place = { cwd: this.#root, env: isolated, signal };
  }

  /** The flaky-test check is off, since it is not the model's work. The cost was approved for the run as a whole. */
  async requestFor(fixture: Fixture): Promise<ReviewRequest> {
    const repository = this.#repositories.get(fixture) ?? this.#build(fixture);
    this.#repositories.set(fixture, repository);
    const { verify } = this.subject;
    return { repository: await repository, cache: "off", flaky: false, verify, approveCost: async () => true };
  }

  remove(): void {
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }

  async #build(fixture: Fixture): Promise<Repository> {
    const place = { ...this.#place, cwd: mkdtempSync(path.join(this.#root, "project-")) };
    const before = readTree(fixture, "before");
    await git(place, ["init", "--quiet", "--template="]);
    await stageFiles(place, before);
    const author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"];
    await git(place, [...author, "commit", "--quiet", "--allow-empty", "--message", "Before"]);
    for (const file of before.keys()) rmSync(path.join(place.cwd, file));
    await stageFiles(place, readTree(fixture, "after"));
    return openRepository(place);
  }
}

async function stageFiles(place: GitPlace, files: ReadonlyMap<string, string>): Promise<void> {
  for (const [name, text] of files) {
    const file = path.join(place.cwd, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  await git(place, ["add", "--all", "--force"]);
}

export async function withStage<Result>(
  subject: Subject,
  place: GitPlace,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const stage = new Stage(subject, place);
  try {
    return await work(stage);
  } finally {
    stage.remove();
  }
}
