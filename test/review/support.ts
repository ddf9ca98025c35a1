import { loadSettings } from "../../src/config/resolve.ts";
import { hunksBetween } from "../../src/review/diff/hunks.ts";
import type { FilePatch } from "../../src/review/diff/patch.ts";
import type { ReviewRequest } from "../../src/review/request.ts";
import { review } from "../../src/review/review.ts";
import { findingsReply, type Script, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";

export const BUG = "const total = price - tax;";
export const WITH_BUG = `${filler(10)}${BUG}\n`;
export const bugAt = (overrides = {}) => findingsReply({ line: 11, evidence: BUG, ...overrides });

/** A repository with `BUG` staged on line 11 of app.js, and a model that gives these replies. */
export async function stagedBug(...script: Script[]) {
  const repo = newRepo();
  repo.stage({ "app.js": WITH_BUG });
  return { repo, model: await useModel(repo, ...script) };
}

export async function requestIn(place: Place, request: Partial<ReviewRequest> = {}): Promise<ReviewRequest> {
  const repository = await place.open();
  return { repository, settings: await loadSettings(repository), ...request };
}

export async function reviewIn(place: Place, request: Partial<ReviewRequest> = {}) {
  return (await review(await requestIn(place, request))).report;
}

export function patchOf(before: string[], after: string[], path = "app.js"): FilePatch {
  const status = before.length === 0 ? "added" : after.length === 0 ? "deleted" : "modified";
  return { path, status, before, after, hunks: hunksBetween(before, after) };
}

/** A price at which a small review costs about a cent. */
export const PRICED = { pricing: { "test-model": { input_per_1m: 1, output_per_1m: 5 } } };
