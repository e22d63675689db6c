// The columns that a figure draws, from whatever holds the data.
import { isList, isRecord } from "../../checks/arguments";
import { fail, list, quote } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import { isDate } from "../../tables/dates";
import type { DataTable } from "../../tables/data-table";
import { kindOf } from "../../models/kinds";
import { checkSize } from "./figure";
import { isDateObject, momentOf } from "./positions";
import { MOST_VALUES } from "./thinning";

/** A table, records such as an Arquero table's, or a record of columns. */
export type Rows = DataTable | Iterable<object> | Readonly<Record<string, ArrayLike<unknown>>>;

export interface Column {
  /** As a message names it. */
  readonly name: string;
  readonly cells: ArrayLike<unknown>;
}

/** Finds a column by its name. A table's cells are text, so it must be told what they are for. */
export type ColumnFinder = (name: string, use: "numbers" | "numbers or dates" | "labels") => Column;

export function isIterable(data: unknown): data is Iterable<unknown> {
  return typeof data === "object" && Symbol.iterator in Object(data);
}

export function columnFinder(data: unknown): ColumnFinder {
  const read = kindOf(data) === "table" ? fromTable(data as DataTable) : fromMemory(data);
  return (name, use) => {
    if (typeof name !== "string") fail(`a column's name is a string, but got ${quote(name)}`);
    const cells = read(name, use);
    checkSize("rows", cells.length, MOST_VALUES);
    return { name: `column ${quote(name)}`, cells };
  };
}

type Reader = (...wanted: Parameters<ColumnFinder>) => ArrayLike<unknown>;

function fromTable(table: DataTable): Reader {
  return (name, use) => {
    if (use === "numbers") return table.numbers(name);
    const labels = table.labels(name, { exact: true });
    if (use === "labels") return labels;
    return isDate(labels.find((cell) => cell !== null) ?? "") ? table.dates(name) : table.numbers(name);
  };
}

function fromMemory(data: unknown): Reader {
  if (isIterable(data)) return fromRecords(Array.from(data));
  if (!isRecord(data)) fail(`the data is ${quote(data)}; it must be a table, or a list of records`);
  return (name) => {
    const cells = Object.hasOwn(data, name) ? data[name] : refuseName(name, namesOf(data));
    return isList(cells) ? cells : fail(`column ${quote(name)} must be a list, but is ${quote(cells)}`);
  };
}

function fromRecords(rows: readonly unknown[]): Reader {
  checkSize("rows", rows.length, MOST_VALUES);
  const bad = rows.findIndex((row) => !isRecord(row));
  if (bad >= 0) fail(`row ${bad} is ${quote(rows[bad])}, not a record with named columns`);
  const records = rows as Record<string, unknown>[];
  return (name) => {
    if (!records.some((row) => name in row)) refuseName(name, Object.keys(records[0]));
    return records.map((row) => row[name]);
  };
}

function refuseName(name: string, names: readonly string[]): never {
  return fail(`there is no column ${quote(name)}; the columns are ${list(names)}`);
}

/** Arquero and pandas write NaN for a missing number. */
export function isMissing(cell: unknown): boolean {
  return cell === null || cell === undefined || Number.isNaN(cell);
}

export function refuseCell({ name, cells }: Column, row: number, wanted: string): never {
  const cell = cells[row];
  const shown = !isDateObject(cell)
    ? quote(cell)
    : Number.isNaN(cell.getTime())
      ? "an invalid Date"
      : "a Date";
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
    return isMissing(cell) ? NaN : refuseCell(column, row, "a number");
  });
}

/** As `numbersOf`, unless the first value is a date. Then all must be, and they count in milliseconds. */
export function numbersOrDatesOf(column: Column): { values: Float64Array; areDates: boolean } {
  const first: unknown = Array.prototype.find.call(column.cells, (cell) => !isMissing(cell));
  if (Number.isNaN(momentOf(first))) return { values: numbersOf(column), areDates: false };
  const values = new Float64Array(column.cells.length).map((_, row) => {
    const moment = momentOf(column.cells[row]);
    if (!Number.isNaN(moment) || isMissing(column.cells[row])) return moment;
    return refuseCell(column, row, 'a date such as "2024-01-31"');
  });
  return { values, areDates: true };
}
