import { readFileSync, writeFileSync } from "node:fs";
import { generatedFiles } from "./reference.ts";

for (const [file, text] of Object.entries(generatedFiles((source) => readFileSync(source, "utf8")))) {
  writeFileSync(file, text);
}
