export interface Range {
  min: number;
  max: number;
}

export function clamp(value: number, { min, max }: Range): number {
  return Math.min(Math.max(value, min), max);
}

export function hasIndex(list: readonly unknown[], index: number): boolean {
  return index >= 0 && index < list.length;
}
