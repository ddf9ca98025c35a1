import { z } from "zod";

const schema = z.object({
  BATCH_SIZE: z.coerce.number().int().positive().default(100),
  PURGE_ARCHIVED: z
    .enum(["true", "false"])
    .default("false")
    .transform((value) => value === "true"),
});

export type Env = z.infer<typeof schema>;

export function readEnv(source: Record<string, string | undefined>): Env {
  return schema.parse(source);
}
