import { parseDuration } from "./duration.mjs";

export function loadConfig(env) {
  return {
    port: Number(env.PORT ?? 8080),
    redisUrl: env.REDIS_URL,
    sessionTtlSeconds: parseDuration(env.SESSION_TTL ?? "1h"),
  };
}
