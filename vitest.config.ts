import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build-once.ts", "test/support/hide-clients.ts"],
    // Most tests start real git and Node many times; the limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
  },
});
