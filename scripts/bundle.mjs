// After tsc: the scripts and styles of a published site, and the library as one file, which loads much faster.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const shared = { bundle: true, logLevel: "warning" };
const site = (name) => ({
  entryPoints: ["ts", "css"].map((type) => `src/publish/browser/${name}.${type}`),
  outdir: "dist/site",
  minify: true,
});

buildSync({ ...shared, ...site("page") });

buildSync({
  ...shared,
  ...site("slides"),
  banner: { js: `/*! reveal.js\n${readFileSync("node_modules/reveal.js/LICENSE", "utf8")}*/` },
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
