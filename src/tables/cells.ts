// How one cell spells a number or a missing value.

export interface Format {
  readonly decimal: "." | ",";
  readonly thousands?: string;
  readonly missing?: readonly string[];
  /** Spellings that hold in one column, in place of `missing`. */
  readonly missingByColumn?: ReadonlyMap<string, readonly string[]>;
  /** Where there are those, the column that this is the format of. */
  readonly column?: string;
  /** Whether the file has the form that `writeCsv` gives, in which an apostrophe guards some text. */
  readonly isGuarded?: boolean;
  /** Whether the cells were values given to `tableOf`, and so have no lines and none of a file's options. */
  readonly isFromRecords?: boolean;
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

export function isMissingLabel(cell: string, { missing = USUAL_MISSING }: Format): boolean {
  return cell === "" || missing.includes(cell);
}

/** NumPy writes "nan", which as a label could be a word. */
export function isMissing(cell: string, format: Format): boolean {
  return isMissingLabel(cell, format) || (cell === "nan" && !format.missing);
}

/** The cell without its separators of thousands, if they stand where they should. */
export function ungrouped(cell: string, { thousands }: Format): string {
  if (!thousands || cell.includes("_")) return cell;
  const marked = cell.replace(THOUSANDS[thousands], "_");
  return GROUPED.test(marked) ? marked.replaceAll("_", "") : cell;
}

/** NaN unless the whole cell is a number. */
export function numberIn(cell: string, format: Format): number {
  const plain = ungrouped(cell, format);
  return NUMBER[format.decimal].test(plain) ? Number(plain.replace(",", ".").replace("−", "-")) : NaN;
}

/** A code such as -999 is also missing where it is written -999.0. */
export function missingCodes(format: Format): number[] {
  return (format.missing ?? []).map((spelling) => numberIn(spelling, format)).filter(Number.isFinite);
}

export function isNumber(cell: string, format: Format): boolean {
  return !Number.isNaN(numberIn(cell, format));
}

/** Every way to write numbers, the plainest first. */
export const NUMBER_FORMATS: readonly Format[] = [undefined, ...Object.keys(THOUSANDS)].flatMap((thousands) =>
  ([".", ","] as const).filter((decimal) => decimal !== thousands).map((decimal) => ({ decimal, thousands })),
);

export function couldBeNumber(cell: string): boolean {
  return NUMBER_FORMATS.some((format) => isNumber(cell, format));
}
