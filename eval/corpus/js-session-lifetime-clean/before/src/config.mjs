export function loadConfig(env) {
  return {
    port: Number(env.PORT ?? 8080),
    redisUrl: env.REDIS_URL,
  };
}
