// An anchor finds a piece of code again in a later version of its file. It holds digests and counts, never the text:
// the reviewed version may be in no git object, and its lines may hold a secret.
import { checksum } from "../support/digest.ts";

/** How many lines on each side are the surroundings of a piece of code. */
const NEAR = 5;
/** How many lines on each side tell apart two copies whose surroundings are the same too. */
const FAR = 40;

/** A file without its blank lines and trailing spaces. An empty first and last line stand for its two ends. */
export interface Code {
  readonly lines: readonly string[];
  /** The number that each line has in the file. */
  readonly numbers: readonly number[];
}

/** Line numbers, both included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

/** Some consecutive lines, wherever they stand. */
export interface Passage {
  readonly digest: string;
  readonly length: number;
  /** The length of the first line, so that a search digests few places. */
  readonly width: number;
  /** How many places in the reviewed file held these lines. */
  readonly copies: number;
}

export interface Anchor extends Passage {
  readonly nthCopy: number;
  /** How many lines the surroundings take on each side. */
  readonly above: number;
  readonly below: number;
  /** A digest of the lines with their surroundings. */
  readonly near: string;
  /** How many of the copies had the same surroundings, and which of those this is. */
  readonly twins: number;
  readonly nthTwin: number;
  /** A digest of the lines with `FAR` more on each side, unless another twin has the same. */
  readonly far?: string;
}

export interface Located extends LineRange {
  /** The surroundings are the same too. */
  readonly isUntouched: boolean;
}

export function codeOf(fileLines: readonly string[]): Code {
  const lines = [""];
  const numbers = [0];
  for (let index = 0; index < fileLines.length; index++) {
    const line = (fileLines[index] as string).trimEnd();
    if (line === "") continue;
    lines.push(line);
    numbers.push(index + 1);
  }
  lines.push("");
  numbers.push(fileLines.length + 1);
  return { lines, numbers };
}

/**
 * Anchors the lines in `range`, or the two lines around it when it holds no code.
 * The surroundings reach `margin` lines beyond both `range` and `including`.
 */
export function anchorAt(code: Code, range: LineRange, including = range, margin = NEAR): Anchor {
  const { start, end } = indexesOf(code, range);
  const wider = indexesOf(code, including);
  const passage = passageOf(code.lines.slice(start, end), code);
  const above = Math.max(0, start - wider.start) + margin;
  const below = Math.max(0, wider.end - end) + margin;
  const near = digestAround(code, start, passage, above, below);
  const places = placesOf(passage, code);
  const twins = places.filter((at) => digestAround(code, at, passage, above, below) === near);
  const far = digestAround(code, start, passage, FAR, FAR);
  const isFarUnique = twins.every((at) => at === start || digestAround(code, at, passage, FAR, FAR) !== far);
  return {
    ...passage,
    nthCopy: places.indexOf(start),
    above,
    below,
    near,
    twins: twins.length,
    nthTwin: twins.indexOf(start),
    ...(isFarUnique && { far }),
  };
}

/** Where the anchored lines are now. Undefined when they have changed or are gone. */
export function locate(anchor: Anchor, code: Code): Located | undefined {
  const places = placesOf(anchor, code);
  const twins = places.filter((at) => digestAround(code, at, anchor, anchor.above, anchor.below) === anchor.near);
  const untouched = chooseTwin(anchor, twins, code);
  // With fewer copies than before, the one that changed is taken to be this one.
  const at = untouched ?? (places.length >= anchor.copies ? places[anchor.nthCopy] : undefined);
  if (at === undefined) return undefined;
  const first = code.numbers[at] as number;
  return { first, last: code.numbers[at + anchor.length - 1] ?? first, isUntouched: untouched !== undefined };
}

function chooseTwin(anchor: Anchor, twins: readonly number[], code: Code): number | undefined {
  if (twins.length === anchor.twins) return twins[anchor.nthTwin];
  const sameFurtherOut = twins.find((at) => digestAround(code, at, anchor, FAR, FAR) === anchor.far);
  if (twins.length > anchor.twins) return sameFurtherOut ?? twins[anchor.nthTwin];
  // One twin has changed, and only a wider look can show that it was another.
  return sameFurtherOut;
}

export function passageOf(lines: readonly string[], code: Code): Passage {
  const passage = { digest: digestLines(lines), length: lines.length, width: lines[0]?.length ?? 0 };
  return { ...passage, copies: placesOf(passage, code).length };
}

/** The indexes in `code.lines` at which the passage starts. */
export function placesOf({ digest, length, width }: Omit<Passage, "copies">, { lines }: Code): number[] {
  const places: number[] = [];
  for (let at = 0; at + length <= lines.length; at++) {
    if (lines[at]?.length === width && digestLines(lines.slice(at, at + length)) === digest) places.push(at);
  }
  return places;
}

/** 32 bits: enough to tell the lines of one file apart, and too few to give back a key that one of them holds. */
export function digestLines(lines: readonly string[]): string {
  return checksum(Buffer.from(lines.join("\n"))).slice(-8);
}

function digestAround({ lines }: Code, at: number, { length }: Passage, above: number, below: number): string {
  return digestLines(lines.slice(Math.max(0, at - above), at + length + below));
}

function indexesOf({ numbers }: Code, { first, last }: LineRange): { start: number; end: number } {
  const countUpTo = (line: number): number => numbers.findLastIndex((number) => number <= line) + 1;
  const endOfFile = numbers.length - 1;
  const start = Math.max(1, Math.min(countUpTo(first - 1), endOfFile));
  const end = countUpTo(last);
  return start < end && start < endOfFile ? { start, end } : { start: start - 1, end: start + 1 };
}
