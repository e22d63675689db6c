declare function importScripts(address: string): void;

const RESULT = "trellium.result";

/** The value of an expression. It runs as a script of its own, since Safari's stacks give no lines inside `eval`. */
export function evaluate(code: string): { value: unknown; location: string } {
  const script = new Blob([`self[Symbol.for("${RESULT}")] = ${code}`], { type: "text/javascript" });
  const location = URL.createObjectURL(script);
  try {
    importScripts(location);
  } finally {
    URL.revokeObjectURL(location);
  }
  return { value: Reflect.get(self, Symbol.for(RESULT)), location };
}
