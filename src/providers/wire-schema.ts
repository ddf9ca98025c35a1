import type { JsonSchema } from "./provider.ts";

/** What every service accepts. Bounds and patterns are checked on our side, after the reply. */
const PORTABLE = ["type", "description", "enum"];

/**
 * The schema in the form that strict services demand: every property required, no others allowed, no bounds.
 * `bare` is Cohere's smaller subset, which has neither unions nor `additionalProperties`.
 */
export function wireSchema(schema: JsonSchema, form: "strict" | "bare" = "strict"): Record<string, unknown> {
  const { properties, items, anyOf } = schema as {
    properties?: Record<string, JsonSchema>;
    items?: JsonSchema;
    anyOf?: JsonSchema[];
  };
  const convert = (part: JsonSchema) => wireSchema(part, form);
  if (form === "bare" && anyOf) return convert(anyOf.find(({ type }) => type !== "null") ?? {});

  const wire = Object.fromEntries(Object.entries(schema).filter(([keyword]) => PORTABLE.includes(keyword)));
  if (form === "bare" && Array.isArray(wire.type)) wire.type = wire.type.find((type) => type !== "null");
  if (anyOf) wire.anyOf = anyOf.map(convert);
  if (items) wire.items = convert(items);
  if (properties) {
    wire.properties = Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, convert(part)]));
    wire.required = Object.keys(properties);
    if (form === "strict") wire.additionalProperties = false;
  }
  return wire;
}
