// Columns, from whatever holds them. Figures, `tableOf` and `writeCsv` all come this way.
import { isList, isRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { entry, namesOf } from "../checks/names";
import { kindOf } from "../models/kinds";
import { DAY, isDateObject, isoDate, momentOf } from "../numerics/dates";
import type { Cell } from "./cells";
import type { DataTable } from "./data-table";
import { holdsDates } from "./time-codes";

/** What we use of an Arquero table. Its methods tell it apart, so there is no need to load Arquero. */
export interface ArqueroTable {
  columnNames(): string[];
  numRows(): number;
  /** Both give the rows that pass the table's filter, in the table's order. */
  array(name: string): unknown[];
  getter(name: string): (row: number) => unknown;
  groups(): { names: string[]; size: number } | null;
}

export function isArqueroTable(value: unknown): value is ArqueroTable {
  const methods = ["columnNames", "numRows", "array", "getter", "groups"];
  return isRecord(value) && methods.every((name) => typeof value[name] === "function");
}

export function isIterable(data: unknown): data is Iterable<unknown> {
  return typeof data === "object" && Symbol.iterator in Object(data);
}

/** A DataTable's cells may be text, so it must be told what they are for. Other values stay as they are. */
export type Use = "numbers" | "numbers or dates" | "labels";

export interface Columns {
  names(): readonly string[];
  /** Undefined if there is no such column. */
  values(name: string, use?: Use): ArrayLike<unknown> | undefined;
}

/** Of a DataTable, an Arquero table, records, or a record of columns. */
export function columnsOf(data: unknown): Columns {
  if (kindOf(data) === "table") return fromDataTable(data as DataTable);
  if (isArqueroTable(data))
    return {
      names: () => data.columnNames(),
      values: (name) => (data.columnNames().includes(name) ? data.array(name) : undefined),
    };
  if (isIterable(data)) return fromRecords(Array.from(data));
  if (!isRecord(data)) fail(`the data is ${quote(data)}; it must be a table, or a list of records`);
  return {
    names: () => namesOf(data),
    values(name) {
      const values = entry(data, name);
      if (values === undefined || isList(values)) return values;
      return fail(`column ${quote(name)} must be a list, but is ${quote(values)}`);
    },
  };
}

function fromDataTable(table: DataTable): Columns {
  return {
    names: () => table.columns,
    values(name, use = "labels") {
      if (use === "numbers") return table.numbers(name);
      const labels = table.labels(name, { exact: true });
      if (use === "labels") return labels;
      return holdsDates(labels) ? table.dates(name) : table.numbers(name);
    },
  };
}

/** There is a column for each name that any record has. */
function fromRecords(rows: readonly unknown[]): Columns {
  const records = rows.map((row, n) =>
    isRecord(row) ? row : fail(`record ${n} must be an object of names and values, but is ${quote(row)}`),
  );
  return {
    names() {
      const names = new Set<string>();
      for (const record of records) for (const name of namesOf(record)) names.add(name);
      return [...names];
    },
    values(name) {
      if (records.length > 0 && !records.some((record) => name in record)) return undefined;
      // A class's getter counts, but not what every object inherits, such as `constructor`.
      return records.map(name in {} ? (record) => entry(record, name) : (record) => record[name]);
    },
  };
}

/** Every column of some records, or of an Arquero table. */
export function allColumns(rows: Iterable<object>): { names: readonly string[]; values: unknown[][] } {
  if (!isIterable(rows)) fail(`records must be a list or an Arquero table, but is ${quote(rows)}`);
  const columns = columnsOf(rows);
  const names = columns.names();
  return { names, values: names.map((name) => columns.values(name) as unknown[]) };
}

/** Arquero and pandas write NaN for a missing number. */
export function isAbsent(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

export function cellsOf(values: readonly unknown[], column: string): Cell[] {
  return withIsoDates(values).map((value, row) => {
    if (isAbsent(value)) return null;
    // Adding 0 makes −0 plain 0.
    if (typeof value === "number") return value + 0;
    if (typeof value === "string" || typeof value === "bigint") return value;
    if (typeof value === "boolean") return String(value);
    return fail(
      `record ${row} has ${isDateObject(value) ? "an invalid Date" : quote(value)} for ${quote(column)}; a cell holds text, a number, a boolean, a Date or null`,
    );
  });
}

/** The column with each valid Date as ISO text. If all are at midnight in UTC, they are days with no time. */
export function withIsoDates(values: readonly unknown[]): readonly unknown[] {
  const isValid = (value: unknown): value is Date => isDateObject(value) && !Number.isNaN(momentOf(value));
  const withTimes = values.some((value) => isValid(value) && momentOf(value) % DAY !== 0);
  return values.map((value) => (isValid(value) ? isoDate(momentOf(value), withTimes) : value));
}
