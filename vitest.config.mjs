import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests start a kernel or a browser. The limits only catch a hang.
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 600_000, maxWorkers: 2 },
});
