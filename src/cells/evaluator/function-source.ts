// A library such as Arquero reads a function's source. It must find the names that were typed, not their boxes.

const NAME = String.raw`[\p{ID_Continue}$\u200c\u200d]+`;
/** The three forms that rewrite.ts gives a variable. */
const BOXED = String.raw`\(0, (${NAME})\$box\.value\)|\$box\.value(?:IfAny)?\b`;

const asCompiled = Function.prototype.toString;

/** From now on, a cell's function gives its source with plain variables. */
export function hideBoxesInSource(): void {
  Function.prototype.toString = function toString(this: unknown): string {
    const source = asCompiled.call(this);
    return source.includes("$box.") ? source.replace(new RegExp(BOXED, "gu"), "$1") : source;
  };
}
