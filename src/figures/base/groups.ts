// Rows sorted into their groups, without those that can't be drawn.
import { isList, isRecord } from "../../checks/arguments";
import { fail, list, plural, quote } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import { kindOf } from "../../models/kinds";
import { isDateObject, momentOf } from "../../numerics/dates";
import { columnsOf, isAbsent, isIterable } from "../../tables/columns-of";
import { columnFinder, numbersOf, refuseCell, type Column, type ColumnFinder, type Rows } from "./columns";
import { checkSize } from "./chart";
import { plotted } from "./positions";
import { MOST_VALUES } from "./thinning";

/** The name of the column that gives each row's group, or the groups themselves, such as a decoded path. */
export type By = string | ArrayLike<string | number | boolean | null>;

/** Rows, a list of numbers, or a record of such lists with one for each group. */
export type Values = Rows | Iterable<number | null | undefined>;

export interface Groups<M> {
  /** Where there is no grouping, the one group's name is "". */
  readonly names: readonly string[];
  readonly members: readonly M[];
  /** A sentence on what was left out. */
  readonly leftOut: string | false;
}

export function groupColumn(by: By | undefined, find: ColumnFinder): Column | undefined {
  if (by === undefined) return undefined;
  return isList(by) ? { name: "by", cells: by } : find(by as string, "labels");
}

/** The rows of each group that have a finite value in all the `columns`. */
export function groupRows(
  columns: readonly Float64Array[],
  by: Column | undefined,
  order?: readonly string[],
): Groups<number[]> {
  const { length } = columns[0];
  if (by && by.cells.length !== length)
    fail(`there are ${plural(length, "row")}, but ${by.name} has ${plural(by.cells.length, "value")}`);
  const rows = new Map<string, number[]>(order?.map((name) => [name, []]));
  let [missing, infinite] = [0, 0];
  for (let row = 0; row < length; row++) {
    const name = by ? groupName(by, row) : "";
    if (name === null) missing++;
    else {
      // A group stays, even if it has nothing to draw.
      const members = rows.get(name) ?? (rows.set(name, []).get(name) as number[]);
      if (columns.every((values) => Number.isFinite(values[row]))) members.push(row);
      else if (columns.some((values) => Number.isNaN(values[row]))) missing++;
      else infinite++;
    }
  }
  const reasons = [
    missing > 0 && `${plural(missing, "row")} with a missing value`,
    infinite > 0 && `${plural(infinite, "row")} with an infinite value`,
  ].filter(Boolean);
  if (missing + infinite === length) fail(`there is nothing to draw, only ${reasons.join(" and ")}`);
  const names = order ?? inOrder([...rows.keys()]);
  const leftOut = reasons.length > 0 && `Left out: ${reasons.join(", ")}.`;
  return { names, members: names.map((name) => rows.get(name) as number[]), leftOut };
}

export function groupName(by: Column, row: number): string | null {
  const cell = by.cells[row];
  if (isAbsent(cell)) return null;
  if (isDateObject(cell) && !Number.isNaN(momentOf(cell))) return plotted(cell) as string;
  return Object(cell) === cell ? refuseCell(by, row, "a group's name") : String(cell);
}

/** Numbers go by size, and so do those within names: "week 2" is before "week 10". */
export function inOrder(names: readonly string[]): string[] {
  const areNumbers = names.every((name) => Number.isFinite(Number(name)));
  return names.toSorted(areNumbers ? (a, b) => +a - +b : new Intl.Collator("en", { numeric: true }).compare);
}

/** Each group's values, from the lowest to the highest. */
export function sortedValues(data: Values, x: string | undefined, by: By | undefined): Groups<Float64Array> {
  const { values, groups, order } = x === undefined ? fromLists(data, by) : fromColumns(data, x, by);
  const { members, ...rest } = groupRows([values], groups, order);
  return { ...rest, members: members.map((rows) => new Float64Array(rows.map((row) => values[row])).sort()) };
}

type Source = { values: Float64Array; groups?: Column; order?: readonly string[] };

function fromColumns(data: Values, x: string, by: By | undefined): Source {
  const find = columnFinder(data);
  return { values: numbersOf(find(x, "numbers")), groups: groupColumn(by, find) };
}

function fromLists(data: unknown, by: By | undefined): Source {
  if (kindOf(data) === "table") askForColumn(columnsOf(data).names());
  if (!isIterable(data)) return fromNamedLists(data, by);
  const cells = isList(data) ? data : Array.from(data);
  if (isRecord(cells[0]) && !isDateObject(cells[0])) askForColumn(Object.keys(cells[0]));
  checkSize("values", cells.length, MOST_VALUES);
  const find = (): never =>
    fail(`a list of values has no columns, so by must be a list too, but is ${quote(by)}`);
  return { values: numbersOf({ name: "values", cells }), groups: groupColumn(by, find) };
}

function fromNamedLists(data: unknown, by: By | undefined): Source {
  if (!isRecord(data))
    fail(`the data is ${quote(data)}; it must be a table, or a list of records or numbers`);
  const order = namesOf(data);
  if (by !== undefined) askForColumn(order);
  const lists = order.map((name) => {
    const cells = data[name];
    if (!isList(cells)) fail(`group ${quote(name)} must be a list, but is ${quote(cells)}`);
    return Array.from(numbersOf({ name: `group ${quote(name)}`, cells }));
  });
  const cells = lists.flatMap((values, g) => values.map(() => order[g]));
  checkSize("values", cells.length, MOST_VALUES);
  return { values: new Float64Array(lists.flat()), groups: { name: "groups", cells }, order };
}

function askForColumn(names: readonly string[]): never {
  return fail(`say which column to draw: x is one of ${list(names)}`);
}
