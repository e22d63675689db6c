// After tsc: the scripts and styles of a published site, and the library as one file, which loads much faster.
import { buildSync } from "esbuild";

const shared = { bundle: true, logLevel: "warning" };

buildSync({
  ...shared,
  entryPoints: ["page.ts", "page.css", "slides.ts", "slides.css"].map(
    (name) => `src/publish/browser/${name}`,
  ),
  outdir: "dist/site",
  minify: true,
});

// The thread pool looks for worker.js beside its own code.
buildSync({
  ...shared,
  entryPoints: { index: "src/index.ts", worker: "src/models/linear/worker.ts" },
  outdir: "dist/src",
  platform: "node",
  target: "node20",
  packages: "external",
});
