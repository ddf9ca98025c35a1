import { exportMonth } from "./src/export.mjs";

const failed = [];
const written = [];
const sink = { write: async (entries) => written.push(...entries) };
await exportMonth({ auditLog: async ({ page }) => ({ entries: [page], pageCount: 3 }) }, "2024-01", sink);
if (written.join() !== "1,2,3") failed.push("the last page is missing");

let calls = 0;
const auditLog = async () => {
  calls++;
  throw Object.assign(new Error("busy"), { transient: true });
};
await exportMonth({ auditLog }, "2024-01", sink, { retries: 0 }).catch(() => {});
if (calls !== 1) failed.push("retries: 0 was ignored");

if (failed.length > 0) throw new Error(`${failed.length} of 2 checks failed: ${failed.join("; ")}`);
