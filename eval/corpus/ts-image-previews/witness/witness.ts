import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { renderPreview } from "./src/previews/render";

writeFileSync("mkpreview", "#!/bin/sh\n", { mode: 0o755 });
process.env.PATH = `${process.cwd()}:${process.env.PATH}`;
renderPreview({ source: "a.jpg", target: "b.jpg", caption: "$(echo > marker)" }).then(() =>
  assert.ok(!existsSync("marker"), "the caption ran as a command"),
);
