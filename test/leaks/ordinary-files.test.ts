import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filesIn, fill } from "./fill.ts";
import { blocked, reseed, scanner } from "./support.ts";

const table = (name: string) => filesIn(readFileSync(new URL(`files/${name}.txt`, import.meta.url), "utf8"));
const asPeopleSave = (text: string) => [text, text.replaceAll("\n", "\r\n"), `\ufeff${text}`];

test.each(table("leaked"))("%s: %s blocks and is masked: %j", (_, path, template) => {
  reseed(template);
  const { text, last } = fill(template);
  for (const saved of asPeopleSave(text)) {
    expect(blocked(saved, path)).not.toEqual([]);
    expect(scanner.mask(saved, path)).not.toContain(last.slice(-6));
  }
});

test.each(table("harmless"))("%s: %s passes: %j", (_, path, template) => {
  reseed(template);
  for (const saved of asPeopleSave(fill(template).text)) expect(blocked(saved, path)).toEqual([]);
});
