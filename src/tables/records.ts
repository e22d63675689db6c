// Several columns as one record for each row.
import { checkList, checkOptions } from "../checks/arguments";
import { fail } from "../checks/errors";
import { byName, checkNames } from "../checks/names";
import { findColumn, type Grid } from "./columns";
import { parseDates, type DateOrder } from "./dates";
import { parseLabels, parseNumbers } from "./values";

/** Columns, each listed under what it holds. */
export interface TableColumns {
  numbers?: readonly string[];
  labels?: readonly string[];
}

type Listed<C, Kind extends string> = C extends { [K in Kind]: readonly (infer Name extends string)[] }
  ? Name
  : never;

/** One row of those columns. A missing value is null. */
export type TableRecord<C extends TableColumns> = {
  readonly [Name in Listed<C, "numbers"> | Listed<C, "labels">]:
    | (Name extends Listed<C, "numbers"> ? number : never)
    | (Name extends Listed<C, "labels"> ? string : never)
    | null;
};

export interface TableRowsOptions extends TableColumns {
  dates?: readonly string[];
  /** As for `labels`. */
  exact?: boolean;
  /** As for `dates`. */
  dateOrder?: DateOrder;
}

/** One row of those columns. A date is ISO text, and a missing value is null. */
export type TableRow<C extends TableRowsOptions> = {
  [Name in Listed<C, "numbers"> | Listed<C, "labels"> | Listed<C, "dates">]:
    | (Name extends Listed<C, "numbers"> ? number : never)
    | (Name extends Listed<C, "labels"> | Listed<C, "dates"> ? string : never)
    | null;
};

/** Every row's record. Its names are spelt as they were asked for, and are in the table's order. */
export function readRows(grid: Grid, options: TableRowsOptions): Record<string, number | string | null>[] {
  checkOptions("rows", options, ["numbers", "labels", "dates", "exact", "dateOrder"]);
  const { numbers = [], labels = [], dates = [], exact, dateOrder } = options;
  for (const [kind, names] of Object.entries({ numbers, labels, dates })) checkList(`rows: ${kind}`, names);
  const asked = [...numbers, ...labels, ...dates];
  if (asked.length === 0) fail('rows needs its columns, as in { numbers: ["flow"], labels: ["site"] }');
  const columns = checkNames("rows", asked)
    .map((name) => ({ name, column: findColumn(grid, name) }))
    .sort((a, b) => grid.names.indexOf(a.column.name) - grid.names.indexOf(b.column.name));
  const values = columns.map(({ name, column }) => {
    if (numbers.includes(name)) return parseNumbers(column);
    return labels.includes(name) ? parseLabels(column, exact === true) : parseDates(column, dateOrder);
  });
  const names = columns.map(({ name }) => name);
  return grid.lines.map((_, row) => byName(names, (k) => values[k][row]));
}

/** Gives a row's record, under the names as they were asked for. The row −1 has only nulls. */
export function recordReader(
  grid: Grid,
  what: string,
  columns: TableColumns,
  exact: boolean,
): (row: number) => Record<string, number | string | null> {
  checkOptions(what, columns, ["numbers", "labels"]);
  const { numbers = [], labels = [] } = columns;
  checkList(`${what}.numbers`, numbers);
  checkList(`${what}.labels`, labels);
  const names = checkNames(what, [...numbers, ...labels]);
  const values = [
    ...numbers.map((name) => parseNumbers(findColumn(grid, name))),
    ...labels.map((name) => parseLabels(findColumn(grid, name), exact)),
  ];
  return (row) => byName(names, (k) => (row < 0 ? null : values[k][row]));
}
