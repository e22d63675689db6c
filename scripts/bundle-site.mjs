// The scripts and styles of a published site.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, logLevel: "warning", outdir: "dist/site" };
const withStyles = (name) => ["ts", "css"].map((type) => `src/publish/browser/${name}.${type}`);

export function bundleSite() {
  const reveal = `/*! reveal.js\n${readFileSync("node_modules/reveal.js/LICENSE", "utf8")}*/`;
  return Promise.all([
    build({ ...shared, entryPoints: withStyles("page") }),
    build({ ...shared, entryPoints: withStyles("slides"), banner: { js: reveal } }),
  ]);
}
