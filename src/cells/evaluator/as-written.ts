// Nobody should meet the boxes that rewrite.ts puts a cell's variables in.

/** The forms that a variable takes. In an engine's message the first is "(0 , f$box.value)". */
const BOXED = /\(0 ?, ([^\s()]+)\$box\.value\)|\$box\.value(?:IfAny)?\b|\$cell\.fresh\./g;

/** Some rewritten code, or a message that quotes it, with the names that were typed. */
export const asWritten = (text: string): string => text.replace(BOXED, "$1");

const asCompiled = Function.prototype.toString;

/** A library such as Arquero reads a function's source. */
export function hideBoxesInSource(): void {
  Function.prototype.toString = function toString(this: unknown): string {
    return asWritten(asCompiled.call(this));
  };
}
