// After tsc: the scripts and styles of a published site, and the library as one file, which loads much faster.
import { build } from "esbuild";
import { bundleSite } from "./bundle-site.mjs";

await bundleSite();

// The thread pool looks for worker.js beside its own code.
await build({
  bundle: true,
  logLevel: "warning",
  entryPoints: { index: "src/index.ts", worker: "src/models/linear/worker.ts" },
  outdir: "dist/src",
  platform: "node",
  target: "node20",
  packages: "external",
});
