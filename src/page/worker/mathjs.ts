// Stands in for explain/mathjs.ts. The page sends mathjs before the first cell that names it or `explain`.
import type { MathJsInstance } from "mathjs";
import { fail } from "../../checks/errors";
import { evaluate } from "./scripts";

let code: string | undefined;
let loaded: MathJsInstance | undefined;

export function provideMathjs(script: string): void {
  code = script;
}

export function math(): MathJsInstance {
  code ??= fail('mathjs is not loaded yet. Run a cell with: import "mathjs";');
  return (loaded ??= evaluate(`(() => { ${code}; return mathjs; })()`).value as MathJsInstance);
}
