import type { Settings } from "../settings";

/** Large tenants run their exports with no time limit. */
export function runExport(settings: Settings, work: (signal?: AbortSignal) => Promise<void>): Promise<void> {
  if (settings.exportTimeoutSeconds === 0) return work();
  return work(AbortSignal.timeout(settings.exportTimeoutSeconds * 1000));
}
