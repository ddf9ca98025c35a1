// Runs the regular expressions that users write: with Go's meaning, in linear time.
// The build loads re2js at its first use, so a commit on which no expression has to run does not pay for it.
import { RE2JS } from "re2js";
import { backtrackingEngine } from "./backtracking.ts";
import { prefilterOf } from "./prefilter.ts";
import { TOKEN } from "./tokens.ts";

/** Byte offsets. */
export interface Group {
  readonly start: number;
  readonly end: number;
}

/** The whole match, then each group; undefined for one that took no part. */
export type Match = readonly [Group, ...(Group | undefined)[]];

export interface Engine {
  readonly groupCount: number;
  matchAll(utf8: Buffer): Match[];
}

/**
 * `go` is Go's syntax alone. `lines` is that of `guard.secret_patterns`: anchors match at every line, and what only
 * JavaScript has, such as lookaround, is taken too.
 */
export type Dialect = "go" | "lines";

export class Regex {
  #prefilter: RegExp | undefined;
  #engine: Engine | undefined;

  /** `name` is that of the pattern, for errors. */
  constructor(
    private readonly source: string,
    private readonly dialect: Dialect = "go",
    private readonly name = "",
  ) {}

  /** A text that this is not found in has no match. */
  get prefilter(): RegExp {
    this.#prefilter ??= new RegExp(prefilterOf(this.source), "i");
    return this.#prefilter;
  }

  /** Throws a SyntaxError that does not quote the expression, which may spell out a secret. */
  get engine(): Engine {
    this.#engine ??= this.#compile();
    return this.#engine;
  }

  test(text: string): boolean {
    return this.prefilter.test(text.toLowerCase()) && this.engine.matchAll(Buffer.from(text)).length > 0;
  }

  #compile(): Engine {
    try {
      return linearEngine(this.dialect === "go" ? this.source : `(?m)${this.source.replace(TOKEN, toLineAnchor)}`);
    } catch (error) {
      if (this.dialect === "lines") return backtrackingEngine(this.source, this.name);
      throw new SyntaxError(Object(error).getDescription?.() ?? "it cannot be compiled");
    }
  }
}

/** Go ends a line only at `\n`, and a file may have CRLF. */
function toLineAnchor(token: string): string {
  if (token === "\\A") return "^";
  return token === "$" || token === "\\z" ? "(?:\\r?$)" : token;
}

function linearEngine(source: string): Engine {
  const expression = RE2JS.compile(source);
  const groupCount = expression.groupCount();
  return {
    groupCount,
    matchAll(utf8) {
      // Asking whether there is a match at all is several times quicker than asking where.
      if (!expression.test(utf8)) return [];
      const matcher = expression.matcher(utf8);
      const group = (index: number): Group => ({ start: matcher.start(index), end: matcher.end(index) });
      const matches: Match[] = [];
      while (matcher.find()) {
        const groups = Array.from({ length: groupCount }, (_, index) => group(index + 1));
        matches.push([group(0), ...groups.map((each) => (each.start < 0 ? undefined : each))]);
      }
      return matches;
    },
  };
}
