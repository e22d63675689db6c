import { defineConfig } from "vitest/config";

// `npm run test:outside` runs the long checks, which need outside corpora and programs.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "outside" ? "test/outside/*.check.ts" : "test/**/*.test.ts"],
    // Many tests start a kernel or a browser. The limits only catch a hang.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    server: { deps: { external: [/\/dist\//] } },
  },
}));
