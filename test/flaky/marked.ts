import { findFlaky } from "../../src/flaky/find-flaky.ts";

/** The findings for a file whose lines are all new. */
export function findAllNew(path: string, content: string) {
  const addedLines = new Set(content.split("\n").map((_, index) => index + 1));
  return findFlaky({ path, content, addedLines });
}

/** For each line that ends in a comment `=> text`, its number and that text. */
export function marksIn(content: string) {
  return content.split("\n").flatMap((line, index): [number, string][] => {
    const mark = /(?:\/\/|#) => (.*?)\r?$/.exec(line)?.[1];
    return mark === undefined ? [] : [[index + 1, mark]];
  });
}
