import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { generatedFiles } from "../../scripts/reference.ts";
import { defaultConfig } from "../../src/config/config.ts";
import { PROJECT } from "../support/sandbox.ts";

const read = (file: string) => fs.readFileSync(path.join(PROJECT, file), "utf8");

test.for(Object.entries(generatedFiles(read)))("%s is as `npm run docs` writes it", ([file, text]) => {
  expect(read(file)).toBe(text);
});

test("an editor accepts the defaults and the docs' examples, and marks an unknown key", () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const example = (page: string) => parse(String(/```yaml\n(.*?)```/s.exec(read(page))?.[1]));
  const isConfig = ajv.compile(JSON.parse(read("schema/config.json")));
  expect([defaultConfig(), example("docs/config.md"), { cach: {} }].map((data) => isConfig(data))).toEqual([
    true,
    true,
    false,
  ]);
  expect(ajv.validate(JSON.parse(read("schema/policy.json")), example("docs/policy.md"))).toBe(true);
});
