declare function importScripts(address: string): void;

const RESULT = "trellium.result";

/** The value of an expression. It runs as a script of its own, since Safari's stacks give no lines inside `eval`. */
export function evaluate(code: string): { value: unknown; location: string } {
  const script = `self[Symbol.for("${RESULT}")] = ${code}`;
  const location = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    importScripts(location);
  } catch (error) {
    // On a page that was opened from a file, Safari won't let a Worker load its own Blob.
    if ((error as Error).name !== "NetworkError") throw error;
    (0, eval)(script);
  } finally {
    URL.revokeObjectURL(location);
  }
  return { value: Reflect.get(self, Symbol.for(RESULT)), location };
}
