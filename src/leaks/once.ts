/** Puts off building a table until it is first needed: most commits need few of them, and the hooks count milliseconds. */
export function once<T extends object>(build: () => T): () => T {
  let built: T | undefined;
  return () => {
    built ??= build();
    return built;
  };
}

/** A set written as words separated by white space. */
export function wordSet(words: string): () => ReadonlySet<string> {
  return once(() => new Set(words.replaceAll("\n", " ").split(" ").filter(Boolean)));
}
