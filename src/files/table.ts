import { fail, list, quote } from "../checks/errors";

/** Columns read from a file. Empty cells, NA and n/a are missing values, given as `null`. */
export interface DataTable {
  readonly kind: "table";
  readonly columns: readonly string[];
  /** The number of rows. */
  readonly length: number;
  /** A column as numbers. Anything else in it is an error that names the line. */
  numbers(column: string): (number | null)[];
  /** A column as text. */
  labels(column: string): (string | null)[];
}

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const MISSING = /^(|NA|n\/a|N\/A)$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function dataTable(path: string, columns: readonly string[], rows: readonly Row[]): DataTable {
  function placeOf(column: string): number {
    const exact = columns.indexOf(column);
    const place =
      exact >= 0 ? exact : columns.findIndex((name) => name.toLowerCase() === String(column).toLowerCase());
    return place >= 0 ? place : fail(`${path} has no column ${quote(column)}; it has ${list(columns)}`);
  }

  function read<V>(column: string, convert: (cell: string, line: number) => V): (V | null)[] {
    const place = placeOf(column);
    return rows.map(({ line, cells }) => (MISSING.test(cells[place]) ? null : convert(cells[place], line)));
  }

  return Object.freeze<DataTable>({
    kind: "table",
    columns: Object.freeze([...columns]),
    length: rows.length,
    labels: (column) => read(column, (cell) => cell),
    numbers: (column) =>
      read(column, (cell, line) =>
        NUMBER.test(cell) && Number.isFinite(Number(cell))
          ? Number(cell)
          : fail(
              `${path}, line ${line}, column ${quote(column)}: ${quote(cell)} is not a plain number, such as 1234.5`,
            ),
      ),
  });
}
