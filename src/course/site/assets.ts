// The scripts, styles and fonts that a site carries with it.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "../writing/write-folder";

/** The build bundles reader/ and live/ to here. What a live page loads later is in its parts/. */
const BUNDLES = join(__dirname, "..", "..", "..", "site");

/** Adds the licences, the assets that the pages in `files` name and, if one is live, all that its cells could call for. */
export function addAssets(files: Files): void {
  const katex = dirname(require.resolve("katex/dist/katex.min.css"));
  const pages = [...files].filter(([path]) => path.endsWith(".html")).map(([, html]) => String(html));
  const isNamed = (name: string): boolean => pages.some((html) => html.includes(`assets/${name}"`));
  const isLive = isNamed("live.js");
  function add(name: string, source: string, isUsed = isLive || isNamed(name)): boolean {
    if (isUsed) files.set(`assets/${name}`, readFileSync(source));
    return isUsed;
  }
  for (const name of readdirSync(BUNDLES).filter((each) => each !== "parts"))
    add(name, join(BUNDLES, name), name === "licences.txt" || isNamed(name));
  for (const name of readdirSync(join(BUNDLES, "parts"))) add(name, join(BUNDLES, "parts", name));
  add("plotly.min.js", require.resolve("plotly.js-cartesian-dist-min"));
  add("all-traces.min.js", require.resolve("plotly.js-dist-min"));
  if (!add("katex/katex.min.css", join(katex, "katex.min.css"))) return;
  for (const font of readdirSync(join(katex, "fonts")).filter((name) => name.endsWith(".woff2")))
    files.set(`assets/katex/fonts/${font}`, readFileSync(join(katex, "fonts", font)));
}
