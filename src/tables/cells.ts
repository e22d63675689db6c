// One cell, and how its text spells a number or a missing value.

/** A file's cells are all text. Records keep their numbers. */
export type Cell = string | number | bigint | null;

export interface Format {
  readonly decimal: "." | ",";
  readonly thousands?: string;
  /** The spellings of a missing value, if not the usual ones. */
  readonly missing?: readonly string[];
  /** The label that some text stands for, where a file escapes its labels. */
  readonly unescape?: (text: string) => string;
}

/** PostgreSQL and MySQL write the last. */
export const USUAL_MISSING = ["NA", "n/a", "N/A", "NaN", "\\N"];

/** Each separator of thousands, with its typeset forms. */
export const THOUSANDS: Record<string, RegExp> = { ",": /,/g, ".": /\./g, " ": /\p{Zs}/gu, "'": /['’]/g };

const NUMBER = {
  ".": /^[+\-−]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ",": /^[+\-−]?(\d+(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
/** 1_234_567, or in India 12_34_567. */
const GROUPED = /^[+\-−]?([1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})([.,]\d*)?$/;

export function textOf(cell: Cell): string {
  return String(cell ?? "");
}

export function labelOf(text: string, { unescape }: Format): string {
  return unescape ? unescape(text) : text;
}

export function isMissingLabel(text: string, { missing = USUAL_MISSING }: Format): boolean {
  return text === "" || missing.includes(text);
}

/** NumPy writes "nan", which as a label could be a word. */
export function isMissing(cell: Cell, format: Format): boolean {
  return isMissingLabel(textOf(cell), format) || (cell === "nan" && !format.missing);
}

/** The cell without its separators of thousands, if they stand where they should. */
export function ungrouped(cell: string, { thousands }: Format): string {
  if (!thousands || cell.includes("_")) return cell;
  const marked = cell.replace(THOUSANDS[thousands], "_");
  return GROUPED.test(marked) ? marked.replaceAll("_", "") : cell;
}

/** NaN unless the whole cell is a number. */
export function numberIn(cell: Cell, format: Format): number {
  if (typeof cell !== "string") return cell !== null && Number.isFinite(Number(cell)) ? Number(cell) : NaN;
  const plain = ungrouped(cell, format);
  return NUMBER[format.decimal].test(plain) ? Number(plain.replace(",", ".").replace("−", "-")) : NaN;
}

/** A code such as -999 is also missing where it is written -999.0. */
export function missingCodes(format: Format): number[] {
  return (format.missing ?? []).map((spelling) => numberIn(spelling, format)).filter(Number.isFinite);
}

export function isNumber(cell: Cell, format: Format): boolean {
  return !Number.isNaN(numberIn(cell, format));
}

/** Every way to write numbers, the plainest first. */
export const NUMBER_FORMATS: readonly Format[] = [undefined, ...Object.keys(THOUSANDS)].flatMap((thousands) =>
  ([".", ","] as const).filter((decimal) => decimal !== thousands).map((decimal) => ({ decimal, thousands })),
);

export function couldBeNumber(cell: Cell): boolean {
  return NUMBER_FORMATS.some((format) => isNumber(cell, format));
}
