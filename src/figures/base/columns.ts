// The columns that a figure draws. Unlike a table, it takes infinite numbers and leaves them out.
import { fail, list, quote } from "../../checks/errors";
import { isDateObject, momentOf } from "../../numerics/dates";
import { columnsOf, isAbsent, type Use } from "../../tables/columns-of";
import type { DataTable } from "../../tables/data-table";
import { checkSize } from "./chart";
import { MOST_VALUES } from "./thinning";

/** A table, records such as an Arquero table's, or a record of columns. */
export type Rows = DataTable | Iterable<object> | Readonly<Record<string, ArrayLike<unknown>>>;

export interface Column {
  /** As a message names it. */
  readonly name: string;
  readonly cells: ArrayLike<unknown>;
}

export type ColumnFinder = (name: string, use: Use) => Column;

export function columnFinder(data: unknown): ColumnFinder {
  const { names, values } = columnsOf(data);
  return (name, use) => {
    if (typeof name !== "string") fail(`a column's name is a string, but got ${quote(name)}`);
    const cells =
      values(name, use) ?? fail(`there is no column ${quote(name)}; the columns are ${list(names())}`);
    checkSize("rows", cells.length, MOST_VALUES);
    return { name: `column ${quote(name)}`, cells };
  };
}

export function refuseCell({ name, cells }: Column, row: number, wanted: string): never {
  const cell = cells[row];
  const date = Number.isNaN(momentOf(cell)) ? "an invalid Date" : "a Date";
  const shown = isDateObject(cell) ? date : quote(cell);
  const isDigits = typeof cell === "string" && Number.isFinite(parseFloat(cell)) && Number.isFinite(+cell);
  const hint = isDigits
    ? 'It is text, as a whole column may be if one cell is "NA".'
    : "Use null for a missing value.";
  return fail(`${name}, row ${row} is ${shown}, not ${wanted}. ${hint}`);
}

/** NaN stands for a missing value. */
export function numbersOf(column: Column): Float64Array {
  return new Float64Array(column.cells.length).map((_, row) => {
    const cell = column.cells[row];
    if (typeof cell === "number" || typeof cell === "bigint") return Number(cell);
    return isAbsent(cell) ? NaN : refuseCell(column, row, "a number");
  });
}

/** As `numbersOf`, unless the first value is a date. Then all must be, and they count in milliseconds. */
export function numbersOrDatesOf(column: Column): { values: Float64Array; areDates: boolean } {
  const first: unknown = Array.prototype.find.call(column.cells, (cell) => !isAbsent(cell));
  if (Number.isNaN(momentOf(first))) return { values: numbersOf(column), areDates: false };
  const values = new Float64Array(column.cells.length).map((_, row) => {
    const moment = momentOf(column.cells[row]);
    if (!Number.isNaN(moment) || isAbsent(column.cells[row])) return moment;
    return refuseCell(column, row, 'a date such as "2024-01-31"');
  });
  return { values, areDates: true };
}
