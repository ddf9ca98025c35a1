import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need your own copies of the vendors' clients, so they are run apart. See docs/providers.md.
    exclude: process.env.COMMITBRIEF_TEST_CLIENTS ? [] : ["test/*/real-clients.test.ts"],
    globalSetup: ["test/support/build-once.ts", "test/support/hide-clients.ts"],
    // Most tests start real git and Node many times; the limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
  },
});
