export interface Settings {
  pageSize: number;
  exportTimeoutSeconds: number;
}

export function parseSettings(text: string): Settings {
  const settings: Settings = { pageSize: 50, exportTimeoutSeconds: 120, ...JSON.parse(text) };
  return settings;
}
