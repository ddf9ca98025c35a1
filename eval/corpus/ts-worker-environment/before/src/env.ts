import { z } from "zod";

const schema = z.object({
  BATCH_SIZE: z.coerce.number().int().positive().default(100),
});

export type Env = z.infer<typeof schema>;

export function readEnv(source: Record<string, string | undefined>): Env {
  return schema.parse(source);
}
