// Stands in for explain/mathjs.ts. The page sends mathjs before the first cell that names it or `explain`.
import type { MathJsInstance } from "mathjs";
import { sentPackage } from "./packages";

export function math(): MathJsInstance {
  return sentPackage("mathjs") as MathJsInstance;
}
