import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These files are short but take minutes. Started last, they would leave the other cores idle. */
class RealProgramsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isReal = ({ moduleId }: TestSpecification): number => Number(/\/real-[\w-]+\.test\.ts$/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isReal(b) - isReal(a));
  }
}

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
    sequence: { sequencer: RealProgramsFirst },
  },
});
