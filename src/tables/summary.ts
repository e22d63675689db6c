// A first look at each column. What a reader would refuse is reported here, and stops nothing.
import { plural } from "../checks/errors";
import { byName } from "../checks/names";
import { sum } from "../numerics/arrays";
import {
  couldBeNumber,
  isMissing,
  isMissingLabel,
  labelOf,
  missingCodes,
  numberIn,
  textOf,
  type Cell,
} from "./cells";
import { BadCell, textsOf, type Column } from "./columns";
import { dateIn, dateOrderOf, isDate, readDates } from "./dates";
import { readLabels, readNumbers } from "./values";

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
/** Each different cell of a column, and how many rows have it. */
type Tally<C = Cell> = readonly (readonly [cell: C, count: number])[];
type Description = Partial<ColumnSummary> & { tally: Tally; unread?: number };

export function summarise(column: Column): ColumnSummary {
  const present = presentNumbers(column);
  const kind = kindOf(present);
  const { tally, unread = 0, ...description } = DESCRIBE[kind](column, present);
  const problem = firstProblem(column, kind);
  return {
    column: column.name,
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
}

function tallyOf<C>(cells: readonly C[]): Tally<C> {
  const counts = new Map<C, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return [...counts];
}

function total(tally: Tally): number {
  return sum(tally.map(([, count]) => count));
}

/** Without the cells that would be missing if the column were read as numbers. */
function presentNumbers({ cells, format }: Column): Tally {
  const codes = missingCodes(format);
  const isCode = (cell: Cell): boolean => codes.length > 0 && codes.includes(numberIn(cell, format));
  return tallyOf(cells).filter(([cell]) => !isMissing(cell, format) && !isCode(cell));
}

function kindOf(tally: Tally): Kind {
  if (tally.length === 0) return "empty";
  const half = total(tally) / 2;
  const areMost = (test: (cell: Cell) => boolean): boolean =>
    total(tally.filter(([cell]) => test(cell))) > half;
  if (areMost(couldBeNumber)) return "numbers";
  return areMost((cell) => isDate(textOf(cell))) ? "dates" : "labels";
}

const DESCRIBE: Record<Kind, (column: Column, present: Tally) => Description> = {
  empty: () => ({ tally: [] }),
  numbers({ format }, tally) {
    const numbers = tally.map(([cell]) => numberIn(cell, format)).map((x) => (isFinite(x) ? x : undefined));
    const read = total(tally.filter((_, k) => numbers[k] !== undefined));
    // Measured from one of the values, a constant column has exactly its mean. Halves can't overflow.
    const half = (numbers.find((x) => x !== undefined) ?? NaN) / 2;
    const shift = sum(numbers.map((x, k) => (x === undefined ? 0 : (x / 2 - half) * (tally[k][1] / read))));
    return { ...rangeOf(tally, numbers), mean: read > 0 ? 2 * (half + shift) : null };
  },
  dates(column) {
    const tally = tallyOf(textsOf(column)).filter(([text]) => !isMissing(text, column.format));
    const texts = tally.map(([text]) => text);
    const order = dateOrderOf(texts);
    // With the order in doubt, so is the range.
    if (!order) return { tally };
    const dates = texts.map((text) => dateIn(text, order));
    return rangeOf(tally, dates);
  },
  labels(column) {
    const tally = tallyOf(textsOf(column)).filter(([text]) => !isMissingLabel(text, column.format));
    const top = tally.toSorted((a, b) => b[1] - a[1]).slice(0, 3);
    const labels = top.map(([text]) => labelOf(text, column.format));
    return { tally, commonest: byName(labels, (k) => top[k][1]) };
  },
};

/** `values` has what each cell of the tally was read as, if it could be. */
function rangeOf(tally: Tally, values: readonly (number | string | undefined)[]): Description {
  const read = values.filter((value) => value !== undefined);
  const unread = total(tally.filter((_, k) => values[k] === undefined));
  if (read.length === 0) return { tally, unread };
  return {
    tally,
    min: read.reduce((a, b) => (b < a ? b : a)),
    max: read.reduce((a, b) => (b > a ? b : a)),
    distinct: new Set(read).size + values.length - read.length,
    unread,
  };
}

/** Asks the reader itself. */
function firstProblem(column: Column, kind: Kind): string | null {
  try {
    if (kind === "numbers") readNumbers(column);
    if (kind === "dates") readDates(column);
    if (kind === "labels") readLabels(column);
    return null;
  } catch (error) {
    if (error instanceof BadCell) return error.brief;
    throw error;
  }
}
