export interface Settings {
  pageSize: number;
  exportTimeoutSeconds: number;
}

export function parseSettings(text: string): Settings {
  const settings: Settings = { pageSize: 50, exportTimeoutSeconds: 120, ...JSON.parse(text) };
  if (settings.pageSize <= 0) throw new RangeError("pageSize must be positive");
  if (settings.exportTimeoutSeconds <= 0) throw new RangeError("exportTimeoutSeconds must be positive");
  return settings;
}
