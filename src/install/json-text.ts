// Adds to a JSON file and takes out again, and leaves every other byte as it is.
// jsonc-parser's own `modify` would reformat the lines beside an edit.
import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import { UserError } from "../support/errors.ts";

export type KeyPath = readonly (string | number)[];

export class JsonText {
  #text: string;

  /** `name` is for errors. Comments are accepted, since Gemini CLI's settings may have them. */
  constructor(
    readonly name: string,
    text: string,
  ) {
    this.#text = text.trim() === "" ? "{}\n" : text;
    this.#root();
  }

  get text(): string {
    return this.#text;
  }

  /** Of two equal keys the last counts, as in `JSON.parse`. */
  find(path: KeyPath): Node | undefined {
    return path.reduce<Node | undefined>((node, key) => {
      if (typeof key === "number") return node?.type === "array" ? node.children?.[key] : undefined;
      const properties = node?.type === "object" ? node.children : undefined;
      return properties?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
    }, this.#root());
  }

  /** Gives `path` this value unless it has one, and makes the objects that lead to it. */
  addIfMissing(path: readonly string[], value: unknown): void {
    if (this.find(path)) return;
    const parent = path.slice(0, -1);
    this.addIfMissing(parent, {});
    this.#insert(parent, "object", `${JSON.stringify(path.at(-1))}: `, value);
  }

  append(path: readonly string[], value: unknown): void {
    this.addIfMissing(path, []);
    this.#insert(path, "array", "", value);
  }

  /** Removes a value, and then each list or object that this leaves empty, short of the outermost. */
  remove(path: KeyPath): void {
    const value = this.find(path);
    const node = value?.parent?.type === "property" ? value.parent : value;
    const siblings = node?.parent?.children;
    if (!node || !siblings) return;
    if (siblings.length === 1 && path.length > 1) {
      this.remove(path.slice(0, -1));
      return;
    }
    const previous = siblings[siblings.indexOf(node) - 1];
    const comma = siblings.length > 1 ? this.#commaAfter(previous ?? node) : undefined;
    if (comma !== undefined && !previous) this.#replace(comma, comma + 1, "");
    this.#replace(this.#text.slice(0, node.offset).trimEnd().length, node.offset + node.length, "");
    if (comma !== undefined && previous) this.#replace(comma, comma + 1, "");
  }

  #insert(path: KeyPath, type: "object" | "array", label: string, value: unknown): void {
    const container = this.find(path);
    if (container?.type !== type) {
      throw new UserError(`In ${this.name}, "${path.join(".")}" is not ${type === "array" ? "a list" : "an object"}.`, {
        hint: "Mend it and run this again.",
      });
    }
    const close = container.offset + container.length - 1;
    const contentEnd = this.#text.slice(0, close).trimEnd().length;
    const last = container.children?.at(-1);
    const newline = this.#text.includes("\r\n") ? "\r\n" : "\n";
    const step = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? "  ";
    const outer = newline + this.#indentAt(container.offset);
    const isOnOneLine = !this.#text.slice(container.offset, close).includes("\n");
    const lineStart = last && !isOnOneLine ? newline + this.#indentAt(last.offset) : outer + step;
    const member = lineStart + label + JSON.stringify(value, null, step).replaceAll("\n", lineStart);
    this.#replace(contentEnd, contentEnd, isOnOneLine && !last ? member + outer : member);
    if (last) this.#replace(last.offset + last.length, last.offset + last.length, ",");
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }

  #commaAfter({ offset, length }: Node): number {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return scanner.getTokenOffset();
  }

  #replace(start: number, end: number, text: string): void {
    this.#text = this.#text.slice(0, start) + text + this.#text.slice(end);
  }

  #root(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.#text.replace(/^\ufeff/, " "), errors);
    if (errors.length === 0 && root?.type === "object") return root;
    const line = this.#text.slice(0, errors[0]?.offset ?? 0).split("\n").length;
    throw new UserError(`${this.name}:${line}: this is not a valid JSON object.`, {
      hint: "Mend it and run this again. A comma after the last item is a common cause.",
    });
  }
}
