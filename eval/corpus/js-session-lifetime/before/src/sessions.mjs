import { randomUUID } from "node:crypto";

const TTL_SECONDS = 3600;

export function sessionStore(redis, config) {
  return {
    async open(userId) {
      const id = randomUUID();
      await redis.set(`session:${id}`, String(userId), { EX: TTL_SECONDS });
      return id;
    },
    userOf: (id) => redis.get(`session:${id}`),
  };
}
