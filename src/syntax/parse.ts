// Source text to a syntax tree, through tree-sitter's wasm grammars. Nothing is loaded before the first file.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Parser, Tree, TreeCursor } from "web-tree-sitter";
import wasm from "./grammars/wasm.json" with { type: "json" };
import type { SyntaxNode } from "./tree.ts";

export type Grammar = keyof typeof wasm.grammars;

export interface ParsedSource {
  readonly root: SyntaxNode;
  /** A syntax error may have moved code into the wrong block. */
  readonly misshapen: boolean;
}

/** What lies deeper is not read. Handwritten code stays below 100. */
const DEEPEST = 400;

/** Wasm modules cannot be unloaded, so each is loaded once for the process. */
const parsers = new Map<Grammar, Promise<Parser>>();
let runtime: Promise<void> | undefined;

export function parse(source: string, grammar: Grammar): Promise<ParsedSource> {
  return withTree(source, grammar, (tree) => {
    const cursor = tree.walk();
    try {
      return copyTree(cursor, source);
    } finally {
      cursor.delete();
    }
  });
}

/** Lends tree-sitter's own tree to `read`, and frees it afterwards. */
export async function withTree<Result>(
  source: string,
  grammar: Grammar,
  read: (tree: Tree) => Result,
): Promise<Result> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(source);
  if (!tree) throw new Error(`The ${grammar} parser gave no tree.`);
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}

async function loadParser(grammar: Grammar): Promise<Parser> {
  const { Language, Parser } = await import("web-tree-sitter");
  runtime ??= Parser.init({ locateFile: () => locate(wasm.runtime) });
  await runtime;
  return new Parser().setLanguage(await Language.load(readFileSync(locate(wasm.grammars[grammar]))));
}

/** The build copies each file to dist/grammars/. Run from source, it is still in its package. */
function locate(specifier: string): string {
  const copy = path.join(import.meta.dirname, "grammars", path.basename(specifier));
  return existsSync(copy) ? copy : createRequire(import.meta.url).resolve(specifier);
}

/** In tree-sitter's own tree each step to a parent is a search from the root, and its memory is freed by hand. */
function copyTree(cursor: TreeCursor, source: string): ParsedSource {
  let misshapen = false;

  function copy(parent: SyntaxNode | undefined, comments: string, depth: number): SyntaxNode {
    const node: SyntaxNode = {
      type: cursor.nodeType,
      role: cursor.currentFieldName ?? undefined,
      text: source.slice(cursor.startIndex, cursor.endIndex),
      offset: cursor.startIndex,
      line: cursor.startPosition.row + 1,
      lastLine: cursor.endPosition.row + 1,
      parent,
      children: [],
      tokens: [],
      comments,
    };
    if (depth < DEEPEST && cursor.gotoFirstChild()) {
      copyChildren(node, depth);
      cursor.gotoParent();
    }
    misshapen ||= node.type === "ERROR" && (node.line !== node.lastLine || node.tokens.some(isBrace));
    return node;
  }

  function copyChildren(node: SyntaxNode, depth: number): void {
    let comments = "";
    do {
      const type = cursor.nodeType;
      if (type.endsWith("comment")) {
        comments += source.slice(cursor.startIndex, cursor.endIndex);
        continue;
      }
      if (cursor.nodeIsNamed) node.children.push(copy(node, comments, depth + 1));
      else node.tokens.push(type);
      misshapen ||= isBrace(type) && cursor.nodeIsMissing;
      comments = "";
    } while (cursor.gotoNextSibling());
  }

  const root = copy(undefined, "", 0);
  return { root, misshapen };
}

function isBrace(token: string): boolean {
  return token === "{" || token === "}";
}
