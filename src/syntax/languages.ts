// What a file's name tells of its syntax.
import type { Grammar } from "./parse.ts";

export interface Language {
  /** Files of one family use each other's names. `data` is configuration, and `prose` is documentation. */
  readonly family: string;
  /** What starts a comment that runs to the end of its line. */
  readonly comment: "//" | "#" | "--";
  readonly grammar?: Grammar;
}

const LANGUAGES: readonly (Language & { readonly extensions: string })[] = [
  { family: "script", comment: "//", grammar: "typescript", extensions: "ts mts cts" },
  { family: "script", comment: "//", grammar: "tsx", extensions: "tsx js jsx mjs cjs" },
  { family: "script", comment: "//", extensions: "svelte vue astro html htm" },
  { family: "go", comment: "//", grammar: "go", extensions: "go" },
  { family: "jvm", comment: "//", grammar: "java", extensions: "java" },
  { family: "jvm", comment: "//", extensions: "kt kts scala groovy gradle" },
  { family: "php", comment: "//", grammar: "php", extensions: "php phtml" },
  { family: "python", comment: "#", grammar: "python", extensions: "py pyi" },
  { family: "c", comment: "//", extensions: "c h cc cpp cxx hh hpp hxx inl m mm cu swift" },
  { family: "dotnet", comment: "//", extensions: "cs cshtml razor fs" },
  { family: "rust", comment: "//", extensions: "rs" },
  { family: "ruby", comment: "#", extensions: "rb rake erb gemspec" },
  { family: "elixir", comment: "#", extensions: "ex exs" },
  { family: "perl", comment: "#", extensions: "pl pm" },
  { family: "shell", comment: "#", extensions: "sh bash zsh fish ps1 mk makefile dockerfile cmake" },
  { family: "terraform", comment: "#", extensions: "tf hcl" },
  { family: "r", comment: "#", extensions: "r jl" },
  { family: "lua", comment: "--", extensions: "lua" },
  { family: "sql", comment: "--", extensions: "sql" },
  { family: "haskell", comment: "--", extensions: "hs elm" },
  { family: "data", comment: "#", extensions: "json jsonc yml yaml toml ini cfg conf properties xml" },
  { family: "prose", comment: "#", extensions: "md mdx markdown rst adoc txt pod readme" },
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.split(" ").map((extension) => [extension, language] as const)),
);

/** A language that is not listed is a family of its own, and is taken to look like C. */
export function languageOf(path: string): Language {
  const extension = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  return BY_EXTENSION.get(extension) ?? { family: extension, comment: "//" };
}
