import { randomUUID } from "node:crypto";

export function sessionStore(redis, config) {
  return {
    async open(userId) {
      const id = randomUUID();
      await redis.set(`session:${id}`, String(userId), { EX: config.sessionTtlSeconds });
      return id;
    },
    userOf: (id) => redis.get(`session:${id}`),
  };
}
