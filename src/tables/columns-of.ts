// Records and Arquero tables, column by column.
import { isRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { entry, namesOf } from "../checks/names";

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

export interface Columns {
  readonly names: readonly string[];
  readonly values: readonly (readonly unknown[])[];
  readonly length: number;
}

/** There is a column for each name that any record has. */
export function columnsOf(rows: Iterable<object>): Columns {
  if (isArqueroTable(rows)) {
    const names = rows.columnNames();
    return { names, values: names.map((name) => rows.array(name)), length: rows.numRows() };
  }
  if (typeof rows !== "object" || !(Symbol.iterator in Object(rows)))
    fail(`records must be a list or an Arquero table, but is ${quote(rows)}`);
  const records = [...rows] as Record<string, unknown>[];
  const names = new Set<string>();
  records.forEach((record, n) => {
    if (!isRecord(record)) fail(`record ${n} must be an object of names and values, but is ${quote(record)}`);
    for (const name of namesOf(record)) names.add(name);
  });
  const values = [...names].map((name) => records.map((record) => entry(record, name)));
  return { names: [...names], values, length: records.length };
}

/** The column with each valid Date as ISO text. If all are at midnight in UTC, they are days with no time. */
export function withIsoDates(values: readonly unknown[]): readonly unknown[] {
  const isValid = (value: unknown): value is Date => value instanceof Date && !Number.isNaN(value.getTime());
  if (!values.some(isValid)) return values;
  const areDays = values.every((value) => !isValid(value) || value.getTime() % 86_400_000 === 0);
  const iso = (date: Date): string => (areDays ? date.toISOString().split("T")[0] : date.toISOString());
  return values.map((value) => (isValid(value) ? iso(value) : value));
}

/** For what is left after `withIsoDates`, and is no plain value. */
export function refuseValue(value: unknown, row: number, column: string): never {
  const what = value instanceof Date ? "an invalid Date" : quote(value);
  return fail(
    `record ${row} has ${what} for ${quote(column)}; a cell holds text, a number, a boolean, a Date or null`,
  );
}
