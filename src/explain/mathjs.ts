import type { MathJsInstance } from "mathjs";

/** mathjs, loaded on first use. Its browser bundle is one file, and loads many times faster. */
export function math(): MathJsInstance {
  return require("mathjs/lib/browser/math.js") as MathJsInstance;
}
