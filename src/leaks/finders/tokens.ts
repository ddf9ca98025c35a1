import { FORMATS } from "../formats/all.ts";
import { shapeSource } from "../formats/shape.ts";
import type { Hit, Passage } from "../hit.ts";

export function findTokens({ text, from, to }: Passage): Hit[] {
  const hits: Hit[] = [];
  for (const { name, prefix, body } of FORMATS.filter(({ near, role }) => !near && !role)) {
    for (const start of prefix?.split(" ").filter((each) => text.includes(each)) ?? []) {
      const shape = new RegExp(`(?<![\\w+])${shapeSource(start)}${shapeSource(body)}(?!\\w)`, "g");
      for (const { index, 0: value } of text.matchAll(shape)) {
        if (index >= from && index < to)
          hits.push({ start: index, end: index + value.length, pattern: name, severity: "high" });
      }
    }
  }
  for (const { index, 0: value } of text.matchAll(/-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=\\]{60,9000}-----END/g)) {
    if (index >= from && index < to)
      hits.push({ start: index, end: index + value.length, pattern: "Private key", severity: "critical" });
  }
  return hits;
}
