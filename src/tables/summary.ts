// A first look at each column. What a reader would refuse is reported here, and stops nothing.
import { plural, quote, TrelliumError } from "../checks/errors";
import { byName } from "../checks/names";
import { sum } from "../numerics/arrays";
import { couldBeNumber, isMissing, isMissingLabel, missingCodes, numberIn, type Format } from "./cells";
import { findColumn, placeOf, type Column, type Grid } from "./columns";
import { dateIn, isDate, parseDates, provenDateOrder, timeIn } from "./dates";
import { unguarded } from "../formats/csv/guard";
import { parseLabels, parseNumbers } from "./values";

/** A member that doesn't apply to the column's kind is null. */
export interface ColumnSummary {
  column: string;
  /** What most of its values look like. */
  kind: "numbers" | "dates" | "labels" | "empty";
  missing: number;
  /** How many different values it has. */
  distinct: number;
  /** Of the numbers or dates that can be read. */
  min: number | string | null;
  mean: number | null;
  max: number | string | null;
  /** The three commonest labels, with their counts. */
  commonest: Record<string, number> | null;
  /** The first thing that would stop the column from being read as its kind. */
  problem: string | null;
}

type Kind = ColumnSummary["kind"];
/** Each text in a column, and how many rows have it. */
type Tally = readonly (readonly [cell: string, count: number])[];
type Description = Partial<ColumnSummary> & { unread?: number };

export function summarise(grid: Grid): ColumnSummary[] {
  return grid.names.map((name) => {
    const column = findColumn(grid, name);
    const all = tallyOf(column.cells);
    const kind = kindOf(present(all, column.format, "numbers"));
    const tally = present(all, column.format, kind);
    const { unread = 0, ...description } = DESCRIBE[kind](tally, column);
    const problem = firstProblem(grid, column, kind);
    return {
      column: name,
      kind,
      missing: column.cells.length - total(tally),
      distinct: tally.length,
      min: null,
      mean: null,
      max: null,
      commonest: null,
      ...description,
      problem: problem && unread > 1 ? `${problem} (${plural(unread, "value")} can't be read)` : problem,
    };
  });
}

function tallyOf(cells: readonly string[]): Tally {
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return [...counts];
}

function total(tally: Tally): number {
  return sum(tally.map(([, count]) => count));
}

/** Without what the reader of that kind takes as missing. */
function present(tally: Tally, format: Format, kind: Kind): Tally {
  if (kind === "labels") return tally.filter(([cell]) => !isMissingLabel(cell, format));
  const codes = kind === "dates" ? [] : missingCodes(format);
  const isCode = (cell: string): boolean => codes.length > 0 && codes.includes(numberIn(cell, format));
  return tally.filter(([cell]) => !isMissing(cell, format) && !isCode(cell));
}

function kindOf(tally: Tally): Kind {
  if (tally.length === 0) return "empty";
  const half = total(tally) / 2;
  const areMost = (test: (cell: string) => boolean): boolean =>
    total(tally.filter(([cell]) => test(cell))) > half;
  if (areMost(couldBeNumber)) return "numbers";
  return areMost((cell) => isDate(cell) && !timeIn(cell)) ? "dates" : "labels";
}

const DESCRIBE: Record<Kind, (tally: Tally, column: Column) => Description> = {
  empty: () => ({}),
  numbers(tally, { format }) {
    const numbers = tally.map(([cell]) => numberIn(cell, format)).map((x) => (isFinite(x) ? x : undefined));
    const read = total(tally.filter((_, k) => numbers[k] !== undefined));
    // Measured from one of the values, a constant column has exactly its mean. Halves can't overflow.
    const half = (numbers.find((x) => x !== undefined) ?? NaN) / 2;
    const shift = sum(numbers.map((x, k) => (x === undefined ? 0 : (x / 2 - half) * (tally[k][1] / read))));
    return { ...rangeOf(tally, numbers), mean: read > 0 ? 2 * (half + shift) : null };
  },
  dates(tally, column) {
    const order = provenDateOrder(column.cells);
    // With the order in doubt, so is the range.
    if (!order && tally.some(([cell]) => dateIn(cell, "day-first") !== dateIn(cell, "month-first")))
      return {};
    const dates = tally.map(([cell]) => dateIn(cell, order));
    return rangeOf(tally, dates);
  },
  labels(tally, { format }) {
    const top = [...tally].sort((a, b) => b[1] - a[1]).slice(0, 3);
    const labels = top.map(([cell]) => (format.isGuarded ? unguarded(cell) : cell));
    return { commonest: byName(labels, (k) => top[k][1]) };
  },
};

/** `values` has what each text of the tally was read as, if it could be. */
function rangeOf(tally: Tally, values: readonly (number | string | undefined)[]): Description {
  const read = values.filter((value) => value !== undefined);
  const unread = total(tally.filter((_, k) => values[k] === undefined));
  if (read.length === 0) return { unread };
  return {
    min: read.reduce((a, b) => (b < a ? b : a)),
    max: read.reduce((a, b) => (b > a ? b : a)),
    distinct: new Set(read).size + values.length - read.length,
    unread,
  };
}

/** Asks the reader itself, and keeps the first sentence of its refusal. */
function firstProblem(grid: Grid, column: Column, kind: Kind): string | null {
  function refuse(row: number, cause: string): never {
    const [sentence] = cause.split(/\.(?: [A-Z][^"]*(?:"[^"]*"[^"]*)*)?$/);
    throw new TrelliumError(`${placeOf(grid, row)}: ${quote(column.cells[row])} ${sentence}`);
  }
  try {
    if (kind === "numbers") parseNumbers({ ...column, refuse });
    if (kind === "dates") parseDates({ ...column, refuse });
    if (kind === "labels") parseLabels({ ...column, refuse }, false);
    return null;
  } catch (error) {
    if (error instanceof TrelliumError) return error.message;
    throw error;
  }
}
