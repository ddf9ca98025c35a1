import type { Usage } from "../findings/report.ts";

export function addUsage(a: Usage, b: Usage): Usage {
  const written = (a.cache_write_input_tokens ?? 0) + (b.cache_write_input_tokens ?? 0);
  return {
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cached_input_tokens: a.cached_input_tokens + b.cached_input_tokens,
    ...(written > 0 && { cache_write_input_tokens: written }),
  };
}
