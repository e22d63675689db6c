// The scripts, styles and fonts that a site carries with it.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "./links";

/** The build bundles browser/ to here. */
const BUNDLES = join(__dirname, "..", "..", "site");

/** Adds the assets that the pages in `files` name, and no others. */
export function addAssets(files: Files): void {
  const katex = dirname(require.resolve("katex/dist/katex.min.css"));
  const pages = [...files].filter(([path]) => path.endsWith(".html")).map(([, html]) => String(html));
  function add(name: string, source: string): boolean {
    const isUsed = pages.some((html) => html.includes(`assets/${name}"`));
    if (isUsed) files.set(`assets/${name}`, readFileSync(source));
    return isUsed;
  }
  for (const name of readdirSync(BUNDLES)) add(name, join(BUNDLES, name));
  add("plotly.min.js", require.resolve("plotly.js-dist-min"));
  if (!add("katex/katex.min.css", join(katex, "katex.min.css"))) return;
  files.set("assets/katex/LICENSE", readFileSync(join(katex, "..", "LICENSE")));
  for (const font of readdirSync(join(katex, "fonts")).filter((name) => name.endsWith(".woff2")))
    files.set(`assets/katex/fonts/${font}`, readFileSync(join(katex, "fonts", font)));
}
