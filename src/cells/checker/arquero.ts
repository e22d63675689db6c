// Some of Arquero's declarations are too loose to use: a chain loses its type at `params`, a row has no members,
// and any column might be an array of bigints. In a cell, a type error would stop sound code from running.

const TYPES = 'import("./types.js")';

export function withUsableTable(path: string, text: string | undefined): string | undefined {
  if (!/\/arquero\/(dist\/types\/)?table\/Table\.d\.ts$/.test(path)) return text;
  return text
    ?.replace(/^ +params\(.*/m, `params(values: ${TYPES}.Params): this; params(): ${TYPES}.Params;`)
    .replace(/^ +array\(/m, `array(name: string): ${TYPES}.DataValue[];\n$&`)
    .replace(/^( +objects?\(.*\): )object/gm, `$1${TYPES}.RowObject`)
    .replace("(): Iterator<object>", `(): Iterator<${TYPES}.RowObject>`);
}
