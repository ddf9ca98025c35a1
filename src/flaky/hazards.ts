// The five ways in which a test invites chance, and what makes each harmless.

import {
  ancestors,
  ancestorsInFunction,
  findAll,
  findInFunction,
  isFunction,
  type SyntaxNode,
} from "../syntax/tree.ts";
import { type Call, findCalls } from "./calls.ts";
import { isBoundedPolling } from "./polling.ts";
import type { TestFile } from "./read-tests.ts";
import { type Sign, shows } from "./signs/signs.ts";

export type HazardKind = "sleep" | "random" | "clock" | "position" | "mocks";

export interface Hazard {
  readonly kind: HazardKind;
  /** The lines that make it, the best one to report first. */
  readonly lines: readonly number[];
}

export const MOST_MOCKS = 5;

/** Sleeping for no time only lets other work run. */
const NO_TIME = /\(0+(\.0*)?L?\)$/;
/** Calls its argument until that succeeds or time is up. */
const POLLER = /(^|\.)(eventually\w*|wait_?(for|until)\w*|until\w*|poll\w*|retry\w*|toPass)(\.|$)/i;
const POSITIONAL =
  /:nth-(last-)?(child|of-type)\(|:(eq|nth-match)\(|\bnth=\d|\/[\w*:()-]+\[\d+\]|[\])]\[\d+\]|position\(\) ?=/;

interface Reading extends TestFile {
  readonly calls: readonly Call[];
  readonly pollingLoops: ReadonlySet<SyntaxNode>;
}

export function findHazards(file: TestFile): Hazard[] {
  const { root, signs } = file;
  const calls = findCalls(root, signs.aliasesIn?.(root));
  const reading = { ...file, calls, pollingLoops: new Set(findAll(root, isBoundedPolling)) };
  const each = (kind: HazardKind, found: readonly Call[]): Hazard[] =>
    found.map(({ line }) => ({ kind, lines: [line] }));
  return [
    ...each("sleep", fixedSleeps(reading)),
    ...each("random", uncontrolled(reading, signs.random, signs.seed)),
    ...each("clock", assertedClocks(reading)),
    ...positionalSelectors(reading).map((line): Hazard => ({ kind: "position", lines: [line] })),
    ...crowdsOfMocks(reading),
  ];
}

function fixedSleeps(reading: Reading): Call[] {
  const { calls, signs, pollingLoops } = reading;
  const pollers = new Set(calls.filter(({ name }) => POLLER.test(name)).map(({ node }) => node));
  const isPolling = ({ node }: Call): boolean =>
    ancestorsInFunction(node).some((outer) => pollingLoops.has(outer)) ||
    ancestors(node).some((outer) => isFunction(outer) && isArgumentOf(pollers, outer));
  return uncontrolled(reading, signs.sleep, signs.fakeTimers, signs.realTime).filter(
    (sleep) => !NO_TIME.test(sleep.spelling) && !isPolling(sleep),
  );
}

function isArgumentOf(calls: ReadonlySet<SyntaxNode>, { parent }: SyntaxNode): boolean {
  return parent?.parent !== undefined && calls.has(parent.parent);
}

function assertedClocks(reading: Reading): Call[] {
  const { calls, signs, pollingLoops } = reading;
  const assertions = new Set(calls.filter((call) => shows(call, signs.assertion)).map(({ node }) => node));
  return uncontrolled(reading, signs.clock, signs.fakeClock, signs.realTime).filter(({ node }) => {
    const around = [node, ...ancestorsInFunction(node)];
    const isAsserted = around.some((outer) => assertions.has(outer) || signs.isAssertingSyntax?.(outer));
    return isAsserted && !around.some((outer) => pollingLoops.has(outer));
  });
}

/** A string counts only where it is handed to something that takes a selector. */
function positionalSelectors({ calls, signs }: Reading): number[] {
  const selectors = calls.filter((call) => shows(call, signs.selector)).flatMap(({ args }) => args);
  const strings = selectors.flatMap((selector) => findInFunction(selector, isPositionalString));
  return [...calls.filter((call) => shows(call, signs.position)), ...strings].map(({ line }) => line);
}

function isPositionalString({ type, text }: SyntaxNode): boolean {
  return /^string_(fragment|content)$|literal_content$/.test(type) && POSITIONAL.test(text.slice(0, 1000));
}

function crowdsOfMocks({ calls, signs, tests }: Reading): Hazard[] {
  const mocks = new Map(calls.filter((call) => shows(call, signs.mock)).map(({ node, line }) => [node, line]));
  const linesByTest = new Map(tests.map(({ node }) => [node, [] as number[]]));
  for (const [mock, line] of mocks) {
    // A mock that is an argument of another, as in `patch("x", Mock())`, is the same one.
    const owner = ancestors(mock).find((outer) => mocks.has(outer) || linesByTest.has(outer));
    if (owner) linesByTest.get(owner)?.push(line);
  }
  return [...linesByTest.values()]
    .filter((lines) => lines.length > MOST_MOCKS)
    .map((lines) => ({ kind: "mocks", lines: [...lines.slice(MOST_MOCKS), ...lines.slice(0, MOST_MOCKS)] }));
}

/**
 * The calls that show `risk` while no `control`, such as a seed, is in force. In a test, a control holds from there
 * until a `release`. Anywhere else it is set-up, and holds for all of the nearest block that has tests.
 */
function uncontrolled(
  { root, calls, tests }: Reading,
  risk: readonly Sign[],
  control: readonly Sign[],
  release: readonly Sign[] = [],
): Call[] {
  const testNodes = new Set(tests.map(({ node }) => node));
  const scopes = new Set([root, ...tests.flatMap(({ node }) => [node, ...ancestors(node)])]);
  const scopesOf = ({ node }: Call): SyntaxNode[] => ancestors(node).filter((outer) => scopes.has(outer));

  const setUp = calls.filter((call) => shows(call, control)).map((call) => scopesOf(call)[0] ?? root);
  const isControlled = new Map(setUp.filter((scope) => !testNodes.has(scope)).map((scope) => [scope, true]));
  const found: Call[] = [];
  for (const call of calls) {
    if (shows(call, risk)) {
      const nearest = scopesOf(call).find((scope) => isControlled.has(scope));
      if (!nearest || !isControlled.get(nearest)) found.push(call);
    } else if (shows(call, control) || shows(call, release)) {
      const [scope = root] = scopesOf(call);
      if (testNodes.has(scope)) isControlled.set(scope, shows(call, control));
    }
  }
  return found;
}
