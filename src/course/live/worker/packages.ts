// The packages that the page sends only before the first cell that needs them.
import { fail } from "../../../checks/errors";
import { evaluate } from "./evaluate";

const scripts = new Map<string, string>();
const loaded = new Map<string, unknown>();

/** The script declares a variable of the package's name. */
export function providePackage(name: string, script: string): void {
  scripts.set(name, script);
}

export function sentPackage(name: string): unknown {
  const code = scripts.get(name) ?? fail(`${name} is not loaded yet. Run a cell with: import "${name}";`);
  if (!loaded.has(name)) loaded.set(name, evaluate(`(() => { ${code}; return ${name}; })()`).value);
  return loaded.get(name);
}
