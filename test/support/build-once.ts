import { execFileSync } from "node:child_process";

/** Tests run the built program, as users do. */
export default function buildOnce() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
