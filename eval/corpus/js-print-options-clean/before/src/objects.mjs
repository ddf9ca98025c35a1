const isPlain = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

export function merge(base, changes) {
  for (const name of Object.keys(changes)) {
    if (!Object.hasOwn(base, name)) continue;
    base[name] = isPlain(base[name]) ? merge(base[name], changes[name] ?? {}) : changes[name];
  }
  return base;
}
