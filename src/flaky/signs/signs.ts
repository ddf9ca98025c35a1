import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Aliases, Call } from "../calls.ts";

/** A regular expression is tried on the call's spelling. A function sees the tree around it too. */
export type Sign = RegExp | ((call: Call) => boolean);

/** What the calls of one language's test libraries mean. */
export interface Signs {
  readonly sleep: readonly Sign[];
  readonly fakeTimers: readonly Sign[];
  readonly random: readonly Sign[];
  readonly seed: readonly Sign[];
  readonly clock: readonly Sign[];
  readonly fakeClock: readonly Sign[];
  /** Ends fake timers and a fake clock. */
  readonly realTime: readonly Sign[];
  readonly assertion: readonly Sign[];
  /** An assertion that is a statement of the language, not a call. */
  readonly isAssertingSyntax?: (node: SyntaxNode) => boolean;
  /** Takes a CSS selector or an XPath. */
  readonly selector: readonly Sign[];
  /** Picks an element by its index. */
  readonly position: readonly Sign[];
  readonly mock: readonly Sign[];
  readonly aliasesIn?: (root: SyntaxNode) => Aliases;
}

export function shows(call: Call, signs: readonly Sign[]): boolean {
  return signs.some((sign) => (sign instanceof RegExp ? sign.test(call.spelling) : sign(call)));
}

/** A sign for calls whose name matches, whatever their arguments. */
export function named(pattern: RegExp): Sign {
  return ({ name }) => pattern.test(name);
}
